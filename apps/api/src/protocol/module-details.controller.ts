import { type BuildReport, Refusal, spelled } from '@forkless/model';
import { resolveHost } from '@forkless/policy';
import { Controller } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { ProtocolRoute, TokenAuthenticator } from '../core';
import { ModuleDescriptions } from '../modules/module-descriptions';
import { PolicyStore } from '../policy/policy.store';
import { admit } from './admit';
import { HostLabels } from './host-labels';
import { OfferedVersions } from './offered-versions';
import { addressOf, CLIENT_PATIENCE_MS, type ModuleRequest, onEveryHost } from './protocol-request';
import { sendRefusal } from './send-refusal';

type DetailRequest = ModuleRequest<{ version?: string }>;

const MODULE = '/v1/modules/:ns/:name/:provider';

/** The routes of the public registry's API that Renovate and the like ask for. */
@Controller()
export class ModuleDetailsController {
  constructor(
    private readonly tokens: TokenAuthenticator,
    private readonly policies: PolicyStore,
    private readonly labels: HostLabels,
    private readonly versions: OfferedVersions,
    private readonly descriptions: ModuleDescriptions,
  ) {}

  @ProtocolRoute('GET', onEveryHost(MODULE, `${MODULE}/:version`), sendRefusal)
  async details(request: DetailRequest) {
    const { organization, question, version } = await this.lookUp(request);
    const { ns: namespace, name, provider } = request.params;
    // The versions are what these tools come for, so a package that cannot be described does not hide them.
    const report = await this.descriptions
      .describe(organization, question.address, version, CLIENT_PATIENCE_MS)
      .catch((error: unknown): BuildReport | undefined => {
        if (error instanceof Refusal) return undefined;
        throw error;
      });
    return {
      id: `${spelled({ namespace, name, provider })}/${version}`,
      namespace,
      name,
      provider,
      version,
      published_at: report?.manifest?.generated_at,
      root: report && { path: '', inputs: report.inputs, outputs: report.outputs },
      providers: [provider],
      versions: (await this.versions.list(question)).toReversed(),
    };
  }

  @ProtocolRoute('GET', onEveryHost(`${MODULE}/download`), sendRefusal)
  async downloadLatest(request: DetailRequest, reply: FastifyReply): Promise<void> {
    const { version } = await this.lookUp(request);
    reply.redirect(request.url.replace(/\/download(?=\?|$)/, `/${encodeURIComponent(version)}/download`));
  }

  private async lookUp(request: DetailRequest) {
    const { organization } = admit(await this.tokens.authenticate(request.headers.authorization));
    const view = await this.policies.current(organization);
    resolveHost(view, this.labels.of(request, view));
    const question = {
      organizationId: organization.id,
      baseline: view.baseline,
      address: addressOf(request),
    };
    const version = await this.versions.choose(question, request.params.version || null);
    return { organization, question, version };
  }
}
