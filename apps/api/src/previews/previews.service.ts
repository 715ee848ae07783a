import { Builds, type BuildState } from '@forkless/builds';
import type { BodyOf, Preview, startOrgPreview, startPreview } from '@forkless/contracts';
import { Database } from '@forkless/db';
import {
  type BuildSpec,
  type ModuleAddress,
  moduleId,
  parseAddress,
  Refusal,
  type ResolvedPolicy,
} from '@forkless/model';
import { ModuleStore } from '@forkless/module-store';
import {
  type CallerRequest,
  type OrganizationPolicy,
  PolicyRefusal,
  REGISTRY_LABEL,
  resolvePolicy,
} from '@forkless/policy';
import type { Settings } from '@forkless/settings';
import { Inject, Injectable } from '@nestjs/common';
import { readDraft, trialBaseline } from '../baselines/draft';
import { asId, invalid, notFound, SETTINGS } from '../core';
import { readOwnRule, requireRule } from '../own-rules/read-own-rule';
import { buildSpec } from '../policy/build-spec';
import { PolicyStore } from '../policy/policy.store';
import type { Tenant } from '../policy/read-policy';
import { presentPreview } from './preview.presenter';

type PreviewRequest = BodyOf<typeof startPreview> & { readonly ruleset?: string };

export interface Started {
  readonly build: BuildState;
  readonly spec: BuildSpec;
}

/** A preview is a build like any other, which nobody is given the archive of. */
@Injectable()
export class PreviewsService {
  constructor(
    private readonly db: Database,
    private readonly policies: PolicyStore,
    private readonly modules: ModuleStore,
    private readonly builds: Builds,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async startPublic(request: PreviewRequest, waitMs: number): Promise<Started> {
    return this.start(null, await this.policies.anonymous(), request, waitMs);
  }

  async startFor(tenant: Tenant, request: BodyOf<typeof startOrgPreview>, waitMs: number): Promise<Started> {
    const view = await this.policies.current(tenant);
    const ownRules = new Map(view.library.ownRules);
    const rules = [...request.rules];
    if (request.rule_yaml !== undefined) {
      const unsaved = requireRule(readOwnRule(view.library, request.rule_yaml), 'rule_yaml');
      ownRules.set(unsaved.id, unsaved);
      if (!rules.some(({ rule }) => rule === unsaved.id)) rules.push({ rule: unsaved.id });
    }
    const library = { ...view.library, ownRules };
    const baseline =
      request.baseline === 'draft'
        ? trialBaseline(library, (await readDraft(this.db, tenant.id)).config)
        : request.baseline === 'enforced'
          ? view.baseline
          : null;
    return this.start(tenant, { ...view, library, baseline }, { ...request, rules }, waitMs);
  }

  async find(organizationId: string | null, id: string): Promise<Started> {
    const where = { organizationId, id: asId(id, 'preview') };
    const build = await this.builds.find(organizationId, where.id);
    const row = await this.db.build.findFirst({ where, select: { spec: true } });
    if (!build || !row) throw notFound(`preview "${id}"`);
    return { build, spec: JSON.parse(row.spec) as BuildSpec };
  }

  async present({ build, spec }: Started): Promise<Preview> {
    const ended = build.status === 'succeeded' || build.status === 'failed';
    return presentPreview(
      build,
      spec,
      ended ? await this.builds.report(build.organizationId, build.id) : undefined,
    );
  }

  private async start(
    tenant: Tenant | null,
    organization: OrganizationPolicy,
    { rules, disable, framework, ...request }: PreviewRequest,
    waitMs: number,
  ): Promise<Started> {
    const module = addressIn(request.module);
    const wanted = request.version === 'latest' ? undefined : request.version;
    const version = await this.modules.versions.resolve(tenant?.id ?? null, module, wanted);
    const label = framework ?? REGISTRY_LABEL;
    const ruleset = request.ruleset?.toLowerCase() ?? null;
    const policy = policyFor(organization, label, {
      module: moduleId(module),
      version,
      rules,
      ruleset,
      disable,
    });
    const spec = buildSpec(this.settings, { module, version, organization: tenant, label, policy });
    return { spec, build: await this.builds.obtain(spec, 'preview', waitMs) };
  }
}

function addressIn(module: string): ModuleAddress {
  try {
    return parseAddress(module.trim());
  } catch (error) {
    throw error instanceof Refusal ? invalid('module', error.message) : error;
  }
}

function policyFor(organization: OrganizationPolicy, label: string, request: CallerRequest): ResolvedPolicy {
  try {
    return resolvePolicy({ organization, label, request, now: new Date(), purpose: 'preview' });
  } catch (error) {
    throw error instanceof PolicyRefusal && error.field ? invalid(error.field, error.message) : error;
  }
}
