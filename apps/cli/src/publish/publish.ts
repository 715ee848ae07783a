import { setTimeout as sleep } from 'node:timers/promises';
import { packArchive } from '@forkless/artifact';
import { getPublication, type Publication, startPublication } from '@forkless/contracts';
import { type ServerOptions, signedIn, statusOf } from '../api/connection';
import { CliError, UsageError } from '../errors';
import type { Result } from '../program/result';
import { withSpinner } from '../terminal/spinner';
import { gatherFiles } from './gather-files';
import { publicationText } from './publication-text';
import { moduleNamed, unlessServerIsOlder } from './target';

const WAIT_MINUTES = 10;
const BUSY_TRIES = 6;
const BUSY_PAUSE_MS = 5000;

export interface PublishOptions extends ServerOptions {
  readonly as: string;
  readonly version: string;
  readonly dryRun?: boolean;
  readonly shadow?: boolean;
}

export async function publish(dir: string, options: PublishOptions): Promise<Result> {
  const { module, path } = moduleNamed(options.as);
  const version = options.version.trim();
  // The server judges the rest. This much keeps it a part of the route's path.
  if (!/\d/.test(version)) throw new UsageError('--version needs a version, such as 1.2.3.');
  const { files, leftOut } = gatherFiles(dir);
  const { url, api, org, scopes } = await signedIn(options);
  const lacking = ['publish', ...(options.shadow ? ['org:admin'] : [])].filter(
    (scope) => !scopes.includes(scope),
  );
  if (lacking.length > 0) {
    const cure = options.shadow
      ? "Only an admin can choose to shadow a module: make a token with publish and org:admin on the dashboard's Tokens page"
      : `An owner or admin gets it with a new \`forkless login ${url}\`. For CI, make a service token with it on the dashboard's Tokens page`;
    throw new CliError(
      `The token lacks the ${lacking.join(' and ')} scope. ${cure}, and set FORKLESS_TOKEN.`,
    );
  }

  const input = {
    params: { org, ...path, version },
    query: { dry_run: options.dryRun, shadow: options.shadow },
    body: packArchive(files),
  };
  const { id, status, error, result, left_out, ...rest } = await withSpinner(
    `Publishing ${module}`,
    async () => {
      const started = await despiteBusy(() => api(startPublication, input)).catch(unlessServerIsOlder);
      return finished(started, () =>
        despiteBusy(() => api(getPublication, { params: { org, id: started.id } })),
      );
    },
  );
  const allLeftOut = [...leftOut, ...left_out].sort((a, b) => (a.path < b.path ? -1 : 1));
  const paths = [...files.keys()].filter((file) => !left_out.some((other) => other.path === file));
  const answer = { ...rest, organization: org, ...result, files: paths, left_out: allLeftOut };
  const text = publicationText({ ...answer, result });
  if (result) return { json: answer, text };
  const message = `Nothing was published. ${error}`;
  return { json: { error: { message, exit_code: 1 }, ...answer }, text, error: message };
}

/** Many pipelines may publish at once, and sending the same files again is harmless. */
async function despiteBusy<T>(ask: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await ask();
    } catch (error) {
      if (tries === BUSY_TRIES || ![429, 503].includes(statusOf(error) ?? 0)) throw error;
      await sleep(BUSY_PAUSE_MS);
    }
  }
}

async function finished(started: Publication, poll: () => Promise<Publication>): Promise<Publication> {
  const deadline = Date.now() + WAIT_MINUTES * 60_000;
  let state = started;
  for (let pause = 50; state.status === 'running'; pause = Math.min(pause * 1.5, 1000)) {
    if (Date.now() > deadline) {
      throw new CliError(
        `No worker has judged the package after ${WAIT_MINUTES} minutes, though one still may. Check that a worker runs, and publish the same files again.`,
      );
    }
    await sleep(pause);
    state = await poll();
  }
  return state;
}
