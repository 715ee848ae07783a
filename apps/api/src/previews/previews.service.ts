import { Builds, type BuildState } from '@forkless/builds';
import type { BodyOf, Preview, PreviewResult, startOrgPreview, startPreview } from '@forkless/contracts';
import { Database } from '@forkless/db';
import {
  type BuildSpec,
  MAX_RULES_PER_REQUEST,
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
import { asId, invalid, notFound, type Principal, SETTINGS } from '../core';
import { PreviewAllowance } from '../modules/preview-allowance';
import { readOwnRule, requireRule } from '../own-rules/read-own-rule';
import { buildSpec } from '../policy/build-spec';
import { PolicyStore } from '../policy/policy.store';
import type { Tenant } from '../policy/read-policy';
import { presentPreview } from './preview.presenter';

/** Long enough that a module already fetched needs no polling. */
const BRIEF_WAIT_MS = 500;

type PreviewRequest = BodyOf<typeof startPreview> & { readonly ruleset?: string };

interface Started {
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
    private readonly allowance: PreviewAllowance,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** Waits for the result as long as a build may take. */
  async waitForPublic(auth: Principal | null, request: PreviewRequest, ip: string): Promise<PreviewResult> {
    await this.allowance.spend('previews', auth, ip);
    if (request.rules.length > MAX_RULES_PER_REQUEST)
      throw invalid('rules', `is past the limit of ${MAX_RULES_PER_REQUEST} rules`);
    const waitMs = this.settings.buildTimeoutSeconds * 1000;
    const started = await this.start(null, await this.policies.anonymous(), request, waitMs);
    const { result } = await this.present(started);
    if (result) return result;
    const { code = 'timed_out', message = 'The preview is not ready yet. Ask again shortly.' } =
      started.build.error ?? {};
    throw new Refusal(code, message);
  }

  async startPublic(auth: Principal | null, request: PreviewRequest, ip: string): Promise<Preview> {
    await this.allowance.spend('previews', auth, ip);
    return this.present(await this.start(null, await this.policies.anonymous(), request, BRIEF_WAIT_MS));
  }

  async getPublic(auth: Principal | null, id: string): Promise<Preview> {
    this.allowance.assertOpenTo(auth);
    return this.present(await this.find(null, id));
  }

  async startForOrganization(
    auth: Principal<'organization'>,
    request: BodyOf<typeof startOrgPreview>,
    ip: string,
  ): Promise<Preview> {
    await this.allowance.spend('previews', auth, ip);
    const tenant = auth.organization;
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
    const policy = { ...view, library, baseline };
    return this.present(await this.start(tenant, policy, { ...request, rules }, BRIEF_WAIT_MS));
  }

  async getForOrganization(auth: Principal<'organization'>, id: string): Promise<Preview> {
    return this.present(await this.find(auth.organization.id, id));
  }

  private async find(organizationId: string | null, id: string): Promise<Started> {
    const where = { organizationId, id: asId(id, 'preview') };
    const build = await this.builds.find(organizationId, where.id);
    const row = await this.db.build.findFirst({ where, select: { spec: true } });
    if (!build || !row) throw notFound(`preview "${id}"`);
    return { build, spec: JSON.parse(row.spec) as BuildSpec };
  }

  private async present({ build, spec }: Started): Promise<Preview> {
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
