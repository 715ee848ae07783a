import { Analyses, type AnalysisState } from '@forkless/builds';
import type { BodyOf, startUpgrades, Upgrades } from '@forkless/contracts';
import { resolveParams } from '@forkless/engine';
import { ModuleStore } from '@forkless/module-store';
import { laterReleases, parseRelease, releaseName } from '@forkless/unfork';
import { Injectable } from '@nestjs/common';
import { asId, invalid, notFound, type Principal } from '../core';
import { PreviewAllowance } from '../modules/preview-allowance';
import { PolicyStore } from '../policy/policy.store';
import { atField } from './at-field';

const RELEASES_AT_ONCE = 10;

type Auth = Principal<'organization'>;

const present = ({ id, done, state }: AnalysisState<'upgrades'>): Upgrades => ({
  id,
  status: done ? 'done' : 'running',
  ...state,
});

/** How an own rule fares on a module's later releases. A worker fetches and patches them. */
@Injectable()
export class UpgradesService {
  constructor(
    private readonly policies: PolicyStore,
    private readonly modules: ModuleStore,
    private readonly analyses: Analyses,
    private readonly allowance: PreviewAllowance,
  ) {}

  async start(auth: Auth, ruleId: string, body: BodyOf<typeof startUpgrades>, ip: string): Promise<Upgrades> {
    await this.allowance.spend('previews', auth, ip);
    const organizationId = auth.organization.id;
    const definition = (await this.policies.current(auth.organization)).library.ownRules.get(
      ruleId.toLowerCase(),
    );
    if (!definition) throw notFound(`own rule "${ruleId}"`);
    const { from = definition.based_on, params } = body;
    const { module, version } = from === undefined ? {} : await atField('from', () => parseRelease(from));
    if (!module || !version)
      throw invalid(
        'from',
        'Say which release to start after, as namespace/name/provider@version, here or as based_on in the rule.',
      );
    const resolved = resolveParams(definition, params);
    if (!resolved.ok) throw invalid(`params.${resolved.param}`, resolved.message);

    const later = await laterReleases(this.modules.asUpstream(organizationId), { module, version });
    const page = later.slice(0, RELEASES_AT_ONCE);
    const remaining = later.length - page.length;
    const last = page.at(-1);
    const state = {
      from: releaseName({ module, version }),
      releases: page.map((release) => ({ version: release.version, fit: null, error: null })),
      remaining,
      next_from: last && remaining > 0 ? releaseName(last) : null,
    };
    const input = { rule: { definition, params }, module };
    return present(await this.analyses.obtain({ organizationId, kind: 'upgrades', input, state }));
  }

  async get({ organization }: Auth, id: string): Promise<Upgrades> {
    const found = await this.analyses.find(organization.id, 'upgrades', asId(id, 'trial of releases'));
    if (!found) throw notFound(`trial of releases "${id}"`);
    return present(found);
  }
}
