import { Builds, type BuildState } from '@forkless/builds';
import type {
  BodyOf,
  Preview,
  PreviewResult,
  StartedPreview,
  startOrgPreview,
  startPreview,
} from '@forkless/contracts';
import { Database } from '@forkless/db';
import {
  type BuildSpec,
  MAX_RULES_PER_REQUEST,
  type ModuleAddress,
  moduleId,
  parseAddress,
  Refusal,
} from '@forkless/model';
import { ModuleStore } from '@forkless/module-store';
import type { Settings } from '@forkless/settings';
import { Inject, Injectable } from '@nestjs/common';
import { readDraft, trialBaseline } from '../baselines/draft';
import { asId, invalid, notFound, type Principal, SETTINGS, TokenAuthenticator } from '../core';
import { PreviewAllowance } from '../modules/preview-allowance';
import { buildSpec } from '../policy/build-spec';
import { PolicyStore } from '../policy/policy.store';
import type { Tenant } from '../policy/read-policy';
import { OfferedVersions } from '../protocol/offered-versions';
import { offerSources, withheld } from './offer-sources';
import { organizationTrial } from './organization-trial';
import { presentPreview } from './preview.presenter';
import { resolveTrial, type Trial } from './trial';
import { HIDDEN_FROM_INIT, versionNotes } from './version-notes';

/** Long enough that a module already fetched needs no polling. */
const BRIEF_WAIT_MS = 500;

type PreviewRequest = BodyOf<typeof startPreview>;

interface Built {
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
    private readonly versions: OfferedVersions,
    private readonly builds: Builds,
    private readonly allowance: PreviewAllowance,
    private readonly tokens: TokenAuthenticator,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** Waits for the result as long as a build may take. */
  async waitForPublic(auth: Principal | null, request: PreviewRequest, ip: string): Promise<PreviewResult> {
    await this.allowance.spend('previews', auth, ip);
    if (request.rules.length > MAX_RULES_PER_REQUEST)
      throw invalid('rules', `is past the limit of ${MAX_RULES_PER_REQUEST} rules`);
    const waitMs = this.settings.buildTimeoutSeconds * 1000;
    const { build, preview } = await this.start(null, await this.publicTrial(request), waitMs);
    const { result } = preview;
    if (result) return result;
    const { code = 'timed_out', message = 'The preview is not ready yet. Ask again shortly.' } =
      build.error ?? {};
    throw new Refusal(code, message);
  }

  async startPublic(auth: Principal | null, request: PreviewRequest, ip: string): Promise<StartedPreview> {
    await this.allowance.spend('previews', auth, ip);
    return (await this.start(null, await this.publicTrial(request), BRIEF_WAIT_MS)).preview;
  }

  async getPublic(auth: Principal | null, id: string): Promise<Preview> {
    this.allowance.assertOpenTo(auth);
    return this.present(await this.find(null, id));
  }

  async startForOrganization(
    auth: Principal<'organization'>,
    request: BodyOf<typeof startOrgPreview>,
    ip: string,
  ): Promise<StartedPreview> {
    await this.allowance.spend('previews', auth, ip);
    const tenant = auth.organization;
    const live = await this.policies.current(tenant);
    const draft = request.baseline === 'draft' && (await readDraft(this.db, tenant.id));
    const trial = organizationTrial(live, request, (library) => {
      if (draft) return trialBaseline(library, draft.config);
      return request.baseline === 'enforced' ? live.baseline : null;
    });
    const teams = await this.tokens.teamsAt(auth, live.revision);
    return (await this.start(tenant, { ...trial, teams }, BRIEF_WAIT_MS)).preview;
  }

  async getForOrganization(auth: Principal<'organization'>, id: string): Promise<Preview> {
    return this.present(await this.find(auth.organization.id, id));
  }

  private async find(organizationId: string | null, id: string): Promise<Built> {
    const where = { organizationId, id: asId(id, 'preview') };
    const build = await this.builds.find(organizationId, where.id);
    const row = await this.db.build.findFirst({ where, select: { spec: true } });
    if (!build || !row) throw notFound(`preview "${id}"`);
    return { build, spec: JSON.parse(row.spec) as BuildSpec };
  }

  private async present({ build, spec }: Built): Promise<Preview> {
    const ended = build.status === 'succeeded' || build.status === 'failed';
    return presentPreview(
      build,
      spec,
      ended ? await this.builds.report(build.organizationId, build.id) : undefined,
    );
  }

  private async publicTrial(request: PreviewRequest): Promise<Trial> {
    const policy = await this.policies.anonymous();
    return { live: policy, tried: policy, request };
  }

  private async start(
    tenant: Tenant | null,
    trial: Trial,
    waitMs: number,
  ): Promise<{ build: BuildState; preview: StartedPreview }> {
    const module = addressIn(trial.request.module);
    const { version, notes, isListed } = await this.versionOf(tenant, trial, module);
    const { label, policy } = explained(isListed, () => resolveTrial(trial, moduleId(module), version));
    const spec = buildSpec(this.settings, { module, version, organization: tenant, label, policy });
    const build = await this.builds.obtain(spec, 'preview', waitMs);
    const sources = build.error
      ? withheld(build.error.message)
      : offerSources(this.settings.publicUrl, { trial, label, spec });
    return { build, preview: { ...(await this.present({ build, spec })), sources, version_notes: notes } };
  }

  private async versionOf(tenant: Tenant | null, trial: Trial, address: ModuleAddress) {
    const wanted = trial.request.version === 'latest' ? undefined : trial.request.version;
    if (!tenant)
      return {
        version: await this.modules.versions.resolve(null, address, wanted),
        notes: [],
        isListed: true,
      };
    const question = { organizationId: tenant.id, policy: trial.tried, address };
    const version = await this.versions.choose(question, wanted ?? null);
    const { upstreamList, versions } = await this.versions.offer(question);
    const notes = versionNotes(trial, moduleId(address), version, wanted === undefined ? upstreamList : []);
    return { version, notes, isListed: versions.includes(version) };
  }
}

/** Ties the refusal of a version that is not listed to what `init` says of it. */
function explained<T>(isListed: boolean, resolve: () => T): T {
  try {
    return resolve();
  } catch (error) {
    if (isListed || !(error instanceof Refusal)) throw error;
    throw new Refusal(error.code, `${error.message} ${HIDDEN_FROM_INIT}`);
  }
}

function addressIn(module: string): ModuleAddress {
  try {
    return parseAddress(module.trim());
  } catch (error) {
    throw error instanceof Refusal ? invalid('module', error.message) : error;
  }
}
