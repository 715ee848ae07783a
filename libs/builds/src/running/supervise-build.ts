import { once } from 'node:events';
import { type BuildSpec, type BuildStage, moduleId, Refusal } from '@forkless/model';
import { diskFullMessage, isOutOfSpace, type Logger } from '@forkless/service';
import type { Settings } from '@forkless/settings';
import { collectGarbage } from '../threads/collect-garbage';
import type { Attempt, Ending } from './attempts';
import { type BuildTools, runBuild } from './run-build';

// Most stages are over before anyone could read them.
const STAGE_DELAY_MS = 200;

export interface Supervision extends Pick<BuildTools, 'modules' | 'keys' | 'threads'> {
  readonly settings: Settings;
  readonly logger: Logger;
  /** `result` is `succeeded`, or the code of the refusal. */
  onFinished(result: string, durationMs: number): void;
}

function toRefusal(error: unknown, buildId: string): Refusal {
  const isExplained = error instanceof Refusal && error.code !== 'upstream_unavailable';
  // When git has no room for what it fetches, that looks like a fault of the upstream.
  if (!isExplained && isOutOfSpace(error))
    return new Refusal('store_unavailable', diskFullMessage('worker'), { cause: error });
  if (error instanceof Refusal) return error;
  const message = `Forkless failed while building this module. Try again; if it lasts, give its operator the build id ${buildId}.`;
  return new Refusal('internal', message, { cause: error });
}

/** Runs a build within the time limit, and records how it ended. When `stop` is aborted, it records nothing. */
export async function superviseBuild(
  attempt: Attempt,
  stop: AbortController,
  tools: Supervision,
): Promise<'finished' | 'stopped'> {
  const { settings, logger, modules, keys, threads } = tools;
  const { signal } = stop;
  const started = performance.now();
  const spec = JSON.parse(attempt.spec) as BuildSpec;
  const seconds = settings.buildTimeoutSeconds;
  let stage: BuildStage = 'fetching';
  let stageTimer: NodeJS.Timeout | undefined;
  const onStage = (next: BuildStage): void => {
    collectGarbage();
    stage = next;
    clearTimeout(stageTimer);
    stageTimer = setTimeout(() => attempt.setStage(next).catch(() => undefined), STAGE_DELAY_MS);
  };
  const limit = setTimeout(() => {
    const message = `The build reached the time limit of ${seconds} s while ${stage}. Try again, or have the operator raise FORKLESS_BUILD_TIMEOUT_SECONDS.`;
    stop.abort(new Refusal('timed_out', message));
  }, seconds * 1000);

  const ending = await Promise.race([
    once(signal, 'abort').then(() => undefined),
    runBuild(spec, { modules, keys, threads, signal, serverUrl: settings.publicUrl, onStage }).catch(
      (error: unknown): Ending | undefined =>
        signal.aborted ? undefined : { refusal: toRefusal(error, attempt.buildId) },
    ),
  ]).then((result) => result ?? (signal.reason instanceof Refusal ? { refusal: signal.reason } : undefined));
  clearTimeout(limit);
  clearTimeout(stageTimer);
  if (!ending) return 'stopped';

  const durationMs = Math.round(performance.now() - started);
  await attempt.finish(ending, durationMs);
  collectGarbage();
  const { refusal } = ending;
  const result = refusal?.code ?? 'succeeded';
  tools.onFinished(result, durationMs);
  const facts = {
    buildId: attempt.buildId,
    module: moduleId(spec.module),
    version: spec.version,
    result,
    durationMs,
  };
  if (refusal?.passing)
    logger.warn({ ...facts, reason: refusal.message, err: refusal.cause }, 'Build failed');
  else logger.info(facts, 'Build finished');
  return 'finished';
}
