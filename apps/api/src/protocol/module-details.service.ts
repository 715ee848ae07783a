import { type BuildReport, Refusal, spelled } from '@forkless/model';
import { resolveHost } from '@forkless/policy';
import { Injectable } from '@nestjs/common';
import type { Principal } from '../core';
import { ModuleDescriptions } from '../modules/module-descriptions';
import { PolicyStore } from '../policy/policy.store';
import { HostLabels } from './host-labels';
import { OfferedVersions } from './offered-versions';
import { addressOf, CLIENT_PATIENCE_MS, type ModuleRequest } from './protocol-request';

export type DetailRequest = ModuleRequest<{ version?: string }>;

@Injectable()
export class ModuleDetailsService {
  constructor(
    private readonly policies: PolicyStore,
    private readonly labels: HostLabels,
    private readonly versions: OfferedVersions,
    private readonly descriptions: ModuleDescriptions,
  ) {}

  async describe(auth: Principal<'organization'>, request: DetailRequest) {
    const { question, version } = await this.lookUp(auth, request);
    const { ns: namespace, name, provider } = request.params;
    // The versions are what these tools come for, so a package that cannot be described does not hide them.
    const report = await this.descriptions
      .describe(auth.organization, question.address, version, CLIENT_PATIENCE_MS)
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
      versions: (await this.versions.offer(question)).usable.toReversed(),
    };
  }

  async latestVersion(auth: Principal<'organization'>, request: DetailRequest): Promise<string> {
    return (await this.lookUp(auth, request)).version;
  }

  private async lookUp({ organization }: Principal<'organization'>, request: DetailRequest) {
    const view = await this.policies.current(organization);
    resolveHost(view, this.labels.of(request, view));
    const question = {
      organizationId: organization.id,
      policy: view,
      address: addressOf(request),
    };
    const version = await this.versions.choose(question, request.params.version || null);
    return { question, version };
  }
}
