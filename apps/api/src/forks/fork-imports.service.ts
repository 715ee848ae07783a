import { Analyses, type AnalysisState } from '@forkless/builds';
import type { BodyOf, ForkImport, startForkImport } from '@forkless/contracts';
import { exactVersion } from '@forkless/model';
import { registryAddressOf, spelled } from '@forkless/module-source';
import { ModuleStore } from '@forkless/module-store';
import type { Settings } from '@forkless/settings';
import { parseRelease } from '@forkless/unfork';
import { checkRef, type ForkLocation, parseForkUrl } from '@forkless/upstream';
import { Inject, Injectable } from '@nestjs/common';
import { asId, invalid, notFound, type Principal, SETTINGS } from '../core';
import { PreviewAllowance } from '../modules/preview-allowance';
import { PolicyStore } from '../policy/policy.store';
import { atField } from './at-field';
import { newRuleId } from './new-rule-id';
import { sourceHost } from './source-host';

type Auth = Principal<'organization'>;
type Request = BodyOf<typeof startForkImport>;

const present = ({ id, done, state }: AnalysisState<'fork_import'>): ForkImport => ({
  id,
  status: !done ? 'running' : state.result ? 'done' : 'failed',
  ...state,
});

/** Checks what can be checked at once. A worker fetches the fork and derives its rule, which nothing here saves. */
@Injectable()
export class ForkImportsService {
  constructor(
    private readonly policies: PolicyStore,
    private readonly modules: ModuleStore,
    private readonly analyses: Analyses,
    private readonly allowance: PreviewAllowance,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async start(auth: Auth, request: Request, ip: string): Promise<ForkImport> {
    await this.allowance.spend('previews', auth, ip);
    const organizationId = auth.organization.id;
    const fork = await this.locationOf(request);
    const { module, version } = await this.upstreamOf(organizationId, request);
    const policy = await this.policies.current(auth.organization);
    const ruleId = newRuleId(policy, request.rule_id, module);
    const { label, warning } = sourceHost(policy, auth.organization.slug, ruleId);
    const input = {
      fork,
      hasToken: request.token !== undefined,
      module,
      version,
      ruleId,
      server: `${this.settings.publicUrl}/_/${label}`,
      sourceWarning: warning,
      allFiles: request.all_files,
      leaveOut: request.leave_out,
    };
    const state = { stage: 'queued', error: null, result: null } as const;
    return present(
      await this.analyses.start({ organizationId, kind: 'fork_import', input, state }, request.token),
    );
  }

  async get({ organization }: Auth, id: string): Promise<ForkImport> {
    const found = await this.analyses.find(organization.id, 'fork_import', asId(id, 'import'));
    if (!found) throw notFound(`import "${id}"`);
    return present(found);
  }

  private async locationOf({ url, ref }: Request): Promise<ForkLocation> {
    const location = await atField('url', () => parseForkUrl(url, this.settings));
    if (ref === undefined) return location;
    if ((location.ref ?? ref) !== ref)
      throw invalid('ref', `The URL names ${location.ref}. Give only one of the two.`);
    return { ...location, ref: await atField('ref', () => checkRef(ref)) };
  }

  private async upstreamOf(organizationId: string, request: Request) {
    // A registry source may be pasted with its host.
    const address = registryAddressOf(request.module);
    const { module, version: attached } = await atField('module', () =>
      parseRelease(address ? spelled(address) : request.module),
    );
    const { version: wanted = attached } = request;
    if (attached && exactVersion(wanted ?? '') !== attached)
      throw invalid('version', `The module names ${attached}. Give only one of the two.`);
    const { versions } = this.modules;
    await atField('module', () => versions.list(organizationId, module));
    return {
      module,
      version: wanted && (await atField('version', () => versions.resolve(organizationId, module, wanted))),
    };
  }
}
