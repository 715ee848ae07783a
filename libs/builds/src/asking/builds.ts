import type { Database } from '@forkless/db';
import type { Jobs } from '@forkless/jobs';
import type { SigningKeys } from '@forkless/keys';
import type { BuildPurpose, BuildReport, BuildSpec } from '@forkless/model';
import type { ModuleStore } from '@forkless/module-store';
import type { Logger } from '@forkless/service';
import type { Settings } from '@forkless/settings';
import { LRUCache } from 'lru-cache';
import { type BuildState, findBuild, isFinished, readReport } from '../build-state';
import { isWorkerAlive } from '../heartbeat';
import { type Archive, BuildArchives } from './build-archives';
import { buildKey } from './build-key';
import { BuildRequests } from './build-requests';
import { BuildWatcher } from './build-watcher';
import { FinishSignals } from './finish-signals';
import type { BuildRequest } from './record-build';

const QUEUE_WAIT_MS = 60_000;
const REMEMBER_MS = 60_000;

interface Dependencies {
  readonly settings: Settings;
  readonly db: Database;
  readonly logger: Logger;
  readonly modules: ModuleStore;
  readonly keys: SigningKeys;
  readonly jobs: Jobs;
}

/** Asks for builds, waits for them, and reads what they made. An organization's id of null means the public preview. */
export class Builds {
  /** Simultaneous requests share one query. Only a build that has its archive is kept: any other is too large. */
  private readonly stored = new LRUCache<string, BuildState, BuildRequest>({
    max: 20_000,
    ttl: REMEMBER_MS,
    maxEntrySize: 1,
    sizeCalculation: ({ archive }) => (archive ? 1 : 2),
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => this.requests.request(context),
  });
  private readonly requests: BuildRequests;
  private readonly signals: FinishSignals;
  private readonly watcher: BuildWatcher;
  private readonly archives: BuildArchives;

  constructor(private readonly deps: Dependencies) {
    const { settings, db, logger, modules } = deps;
    this.requests = new BuildRequests(deps);
    this.signals = new FinishSignals(db);
    this.watcher = new BuildWatcher(db, this.signals);
    this.archives = new BuildArchives({
      logger,
      blobs: modules.blobs,
      watcher: this.watcher,
      requests: this.requests,
      waitMs: settings.buildTimeoutSeconds * 1000 + QUEUE_WAIT_MS,
    });
  }

  connect(): Promise<void> {
    return this.signals.listen();
  }

  close(): Promise<void> {
    this.watcher.release();
    return this.signals.close();
  }

  /** Finds the build for a spec, or queues one. A `policy` object is hashed once, so reuse it. */
  async start(spec: BuildSpec, purpose: BuildPurpose): Promise<BuildState> {
    const { modules, keys } = this.deps;
    const key = buildKey(
      spec,
      `${await modules.revision(spec.organization?.id ?? null)} ${await keys.currentId()}`,
    );
    return this.stored.forceFetch(key + purpose, { context: { key, spec, purpose } });
  }

  /** The build once it has finished, or as it is after `timeoutMs`. */
  wait(id: string, timeoutMs: number): Promise<BuildState> {
    return this.watcher.wait(id, timeoutMs);
  }

  async obtain(spec: BuildSpec, purpose: BuildPurpose, timeoutMs: number): Promise<BuildState> {
    const state = await this.start(spec, purpose);
    if (isFinished(state)) return state;
    const waited = await this.wait(state.id, timeoutMs);
    // The client asks for it next, and hears of any fault then.
    if (purpose === 'download' && waited.archive) this.archives.get(waited.id).catch(() => undefined);
    return waited;
  }

  /** Waits for a pending build, and throws a failed one's Refusal. The caller has checked who may have it. */
  archive(id: string): Promise<Archive> {
    return this.archives.get(id);
  }

  find(organizationId: string | null, id: string): Promise<BuildState | undefined> {
    return findBuild(this.deps.db, organizationId, id);
  }

  report(organizationId: string | null, id: string): Promise<BuildReport | undefined> {
    return readReport(this.deps.db, organizationId, id);
  }

  /** Starts a new build in place of a failed one, whose record stays. Any other build is given back as it is. */
  async retry(organizationId: string | null, id: string): Promise<BuildState | undefined> {
    const state = await this.find(organizationId, id);
    if (state?.status !== 'failed') return state;
    const { spec, purpose } = await this.deps.db.build.update({
      where: { id },
      data: { key: null },
      select: { spec: true, purpose: true },
    });
    return this.start(JSON.parse(spec) as BuildSpec, purpose);
  }

  workerAlive(): Promise<boolean> {
    return isWorkerAlive(this.deps.db);
  }
}
