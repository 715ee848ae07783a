import type { Build, Database } from '@forkless/db';
import type { Postponement } from '@forkless/jobs';
import { Refusal } from '@forkless/model';
import { isWorkerAlive } from '../heartbeat';
import { Attempt } from './attempts';

/** In an upgrade, the new API may be up this long before the first new worker. */
const PATIENCE_MS = 120_000;
const DELAY_MS = { shortest: 200, longest: 5000 };

/** Leaves a build for a worker of its own generator, and fails it when none has come. */
export async function leaveForItsGenerator(
  db: Database,
  build: Pick<Build, 'id' | 'attempts' | 'generator' | 'lastUsedAt'>,
): Promise<Postponement | undefined> {
  const waitedMs = Date.now() - build.lastUsedAt.getTime();
  if (waitedMs < PATIENCE_MS || (await isWorkerAlive(db, build.generator))) {
    return { delayMs: Math.min(DELAY_MS.shortest + Math.round(waitedMs / 10), DELAY_MS.longest) };
  }
  const refusal = new Refusal(
    'internal',
    'No worker runs the version of Forkless that asked for this build. That happens during an upgrade: try again. If it lasts, the operator must give the APIs and the workers the same version.',
  );
  await (await Attempt.begin(db, build))?.finish({ refusal });
  return undefined;
}
