import type { Database } from '@forkless/db';
import type { SigningKeys } from '@forkless/keys';
import type { BuildPurpose, BuildReport, BuildSpec } from '@forkless/model';
import { type ModuleStore, SharedWork } from '@forkless/module-store';
import type { Logger } from '@forkless/service';
import type { Settings } from '@forkless/settings';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type Archive, BuildArchives } from './build-archives';
import { buildKey } from './build-key';
import { isMoreUrgent, requestBuild, type Requested } from './build-requests';
import { type BuildState, isFinished, stateColumns, toState } from './build-state';
import { BuildWatcher } from './build-watcher';
import { FinishSignals } from './finish-signals';
import { type BuildQueue, openBuildQueue } from './queue';

const QUEUE_WAIT_MS = 60_000;
const REMEMBER_MS = 60_000;
const uuid = z.guid();

interface Dependencies {
  readonly settings: Settings;
  readonly db: Database;
  readonly logger: Logger;
  readonly modules: ModuleStore;
  readonly keys: SigningKeys;
}

/** The API's side of builds. An organization's id of null means the public preview. */
export class Builds {
  private readonly stored = new LRUCache<string, Requested>({ max: 20_000, ttl: REMEMBER_MS });
  private readonly requests = new SharedWork<BuildState>();
  private readonly signals: FinishSignals;
  private readonly watcher: BuildWatcher;
  private readonly archives: BuildArchives;
  private queue: BuildQueue | undefined;

  constructor(private readonly deps: Dependencies) {
    const { settings, db, logger, modules } = deps;
    this.signals = new FinishSignals(db);
    this.watcher = new BuildWatcher(db, this.signals);
    this.archives = new BuildArchives({
      db,
      logger,
      blobs: modules.blobs,
      watcher: this.watcher,
      waitMs: settings.buildTimeoutSeconds * 1000 + QUEUE_WAIT_MS,
      announce: (id) => this.queue?.announce(id),
    });
  }

  async connect(): Promise<void> {
    this.queue = await openBuildQueue(this.deps.settings, this.deps.logger);
    await this.signals.listen();
  }

  async close(): Promise<void> {
    this.watcher.release();
    await Promise.all([this.signals.close(), this.queue?.close()]);
  }

  /** Finds the build for a spec, or queues one. A `policy` object is hashed once, so reuse it. */
  async start(spec: BuildSpec, purpose: BuildPurpose): Promise<BuildState> {
    const { modules, keys } = this.deps;
    const key = buildKey(
      spec,
      `${await modules.revision(spec.organization?.id ?? null)} ${await keys.currentId()}`,
    );
    const known = this.stored.get(key);
    if (known && !isMoreUrgent(purpose, known.purpose)) return known.state;
    return this.requests.run(key + purpose, async () => {
      const requested = await requestBuild(this.deps.db, key, spec, purpose);
      if (requested.isNew) this.queue?.announce(requested.state.id);
      if (requested.state.archive) this.stored.set(key, requested);
      return requested.state;
    });
  }

  /** The build once it has finished, or as it is after `timeoutMs`. */
  wait(id: string, timeoutMs: number): Promise<BuildState> {
    return this.watcher.wait(id, timeoutMs);
  }

  async obtain(spec: BuildSpec, purpose: BuildPurpose, timeoutMs: number): Promise<BuildState> {
    const state = await this.start(spec, purpose);
    return isFinished(state) ? state : this.wait(state.id, timeoutMs);
  }

  /** Waits for a pending build, and throws a failed one's Refusal. The caller has checked who may have it. */
  archive(id: string): Promise<Archive> {
    return this.archives.get(id);
  }

  async find(organizationId: string | null, id: string): Promise<BuildState | undefined> {
    if (!uuid.safeParse(id).success) return undefined;
    const row = await this.deps.db.build.findFirst({ where: { id, organizationId }, select: stateColumns });
    return row ? toState(row) : undefined;
  }

  async report(organizationId: string | null, id: string): Promise<BuildReport | undefined> {
    if (!uuid.safeParse(id).success) return undefined;
    const row = await this.deps.db.build.findFirst({
      where: { id, organizationId },
      select: { report: true },
    });
    return row?.report ? (JSON.parse(row.report) as BuildReport) : undefined;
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

  async workerAlive(): Promise<boolean> {
    const { rowCount } = await this.deps.db.pool.query(
      `SELECT 1 FROM "WorkerHeartbeat" WHERE "seenAt" > now() - interval '10 seconds' LIMIT 1`,
    );
    return rowCount === 1;
  }
}
