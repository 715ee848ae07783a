import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { consumeBuildQueue } from '@forkless/builds';
import { Database } from '@forkless/db';
import { SigningKeys } from '@forkless/keys';
import { ModuleStore } from '@forkless/module-store';
import { createLogger, type Service } from '@forkless/service';
import { databaseUrl, installPath, type Settings } from '@forkless/settings';
import { BuildLedger } from './build-ledger';
import { BuildRunner } from './build-runner';
import { cleanUp } from './clean-up';
import { serveHealth } from './health-server';
import { createMetrics } from './metrics';
import { StepThreads } from './threads/step-threads';

const TICK_MS = 1000;
const CLEAN_UP_MS = 3_600_000;
const READY_WITHIN_MS = 10_000;

export async function startWorker(settings: Settings): Promise<Service> {
  const id = randomUUID();
  const logger = createLogger(settings, 'worker');
  const threads = new StepThreads(installPath('dist/apps/worker/main-thread.js'));
  const db = new Database(databaseUrl(settings));
  const modules = new ModuleStore({ settings, db, logger });
  const keys = new SigningKeys(settings, db);
  const ledger = new BuildLedger(db);
  const metrics = createMetrics(db);
  const runner = new BuildRunner({ settings, logger, ledger, metrics, modules, keys, threads });
  const stopped = new AbortController();
  let lastTick = 0;

  const repeat = async (name: string, everyMs: number, work: () => Promise<void>): Promise<void> => {
    while (!stopped.signal.aborted) {
      await work().catch((error: Error) => logger.warn({ reason: error.message }, `Could not ${name}`));
      await setTimeout(everyMs, undefined, stopped).catch(() => undefined);
    }
  };

  // A key that cannot be decrypted shows here, rather than in every build.
  await keys.signer();
  const queue = await consumeBuildQueue(settings, logger, () => {
    metrics.jobs.inc();
    return runner.drain();
  });
  const health = settings.workerPort
    ? await serveHealth(settings, metrics, () => Date.now() - lastTick < READY_WITHIN_MS)
    : undefined;
  const ticks = repeat('reach Postgres', TICK_MS, async () => {
    await ledger.renew(runner.claims);
    await ledger.beat(id);
    lastTick = Date.now();
    await ledger.recover();
    // This finds the builds whose job was lost with a flushed queue or a dead process.
    void runner.drain();
  });
  void repeat('clean up', CLEAN_UP_MS, () => cleanUp(settings, db, modules));
  logger.info({ concurrency: settings.workerConcurrency }, 'Worker started');

  return {
    async stop() {
      // First, so that the next jobs go to other workers. It may never settle while Redis is down.
      queue.close().catch(() => undefined);
      await runner.stop();
      stopped.abort();
      await ticks;
      await db.workerHeartbeat.deleteMany({ where: { id } }).catch(() => undefined);
      health?.close();
      await Promise.all([threads.close(), db.$disconnect()]);
    },
  };
}
