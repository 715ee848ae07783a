import { once } from 'node:events';
import type { Analysis, Database } from '@forkless/db';
import { Vault } from '@forkless/keys';
import { Refusal } from '@forkless/model';
import type { ModuleStore } from '@forkless/module-store';
import type { Logger } from '@forkless/service';
import type { Settings } from '@forkless/settings';
import type { StepThreads } from '../threads/step-threads';
import { type InputOf, type Kind, type StateOf, tokenOwner } from './analysis-kinds';
import type { AnalysisTools, AnalysisWork, Progress } from './analysis-work';
import { importFork } from './import-fork';
import { publishVersion } from './publish-version';
import { readReadme } from './read-readme';
import { tryReleases } from './try-releases';
import { readUpload } from './uploads';

const MAX_ATTEMPTS = 3;

const WORK: { readonly [K in Kind]: AnalysisWork<K> } = {
  fork_import: importFork,
  upgrades: tryReleases,
  publication: publishVersion,
  readme: readReadme,
};

export interface PartDependencies {
  readonly settings: Settings;
  readonly db: Database;
  readonly logger: Logger;
  readonly modules: ModuleStore;
  readonly threads: Pick<StepThreads, 'run'>;
}

function toolsFor<K extends Kind>(
  { id, organizationId }: Analysis,
  sealedToken: string | undefined,
  signal: AbortSignal,
  { settings, db, modules, threads }: PartDependencies,
): AnalysisTools<K> {
  modules.refresh(organizationId);
  return {
    settings,
    signal,
    organizationId,
    modules,
    upload: () => readUpload(db, id),
    upstream: modules.asUpstream(organizationId),
    token: sealedToken && new Vault(settings).open(sealedToken, tokenOwner(id)),
    compute: (step, input) => threads.run(step, input, signal),
    async report(state) {
      signal.throwIfAborted();
      await db.analysis.updateMany({ where: { id, done: false }, data: { state: JSON.stringify(state) } });
    },
  };
}

function toRefusal(error: unknown, analysisId: string, logger: Logger): Refusal {
  if (error instanceof Refusal) return error;
  logger.warn({ analysisId, err: error }, 'An analysis failed');
  return new Refusal(
    'internal',
    `Forkless failed at this. Try again; if it lasts, give its operator the id ${analysisId}.`,
  );
}

/** Runs an analysis's next part within the time limit. Undefined when `stop` is aborted from outside. */
export async function runPart<K extends Kind>(
  analysis: Analysis & { readonly kind: K },
  sealedToken: string | undefined,
  stop: AbortController,
  deps: PartDependencies,
): Promise<(Progress<K> & { readonly failed?: true }) | undefined> {
  const { signal } = stop;
  const work: AnalysisWork<K> = WORK[analysis.kind];
  const state = JSON.parse(analysis.state) as StateOf<K>;
  const seconds = deps.settings.buildTimeoutSeconds;
  const limit = setTimeout(() => {
    const message = `This reached the time limit of ${seconds} s. Try again, or have the operator raise FORKLESS_BUILD_TIMEOUT_SECONDS.`;
    stop.abort(new Refusal('timed_out', message));
  }, seconds * 1000);
  try {
    if (analysis.attempts > MAX_ATTEMPTS)
      throw new Refusal(
        'internal',
        `The worker stopped during this ${MAX_ATTEMPTS} times. Try again, and tell the operator if this lasts.`,
      );
    signal.throwIfAborted();
    const input = JSON.parse(analysis.input ?? '') as InputOf<K>;
    return await Promise.race([
      work.nextPart(input, state, toolsFor(analysis, sealedToken, signal, deps)),
      // A fetch that builds share cannot be stopped.
      once(signal, 'abort').then(() => Promise.reject(signal.reason)),
    ]);
  } catch (error) {
    if (signal.aborted && !(signal.reason instanceof Refusal)) return undefined;
    const refusal = toRefusal(signal.aborted ? signal.reason : error, analysis.id, deps.logger);
    return { ...work.afterFailure(state, refusal), failed: true };
  } finally {
    clearTimeout(limit);
  }
}
