import { type ApiClient, type GitSourceInfo, MAX_GIT_SOURCES, resolveCalls } from '@forkless/contracts';
import { moduleOnGitHub, spelled } from '@forkless/module-source';
import { statusOf } from '../../api/connection';
import { CliError } from '../../errors';
import { shownSource } from '../../sources/source-parts';
import type { GitCall } from './git-calls';
import { mainProvider } from './main-provider';

const LONGEST_SOURCE = 2000;

/** Which module a source is. */
export interface Answer extends GitSourceInfo {
  /** False where only its name tells. */
  readonly fromServer: boolean;
  /** Why the server could not be asked. */
  readonly failure?: string;
}

/** By source, as it is written. */
export type Answers = ReadonlyMap<string, Answer>;

export type Server = () => Promise<{ readonly api: ApiClient; readonly org: string }>;

/** Without a server, only GitHub's naming is known. */
export function answerByName({ remote }: GitCall): Answer {
  const found = moduleOnGitHub(remote);
  const answer = { module: found ? spelled(found.address) : null, refusal: null, fromServer: false };
  if (!found?.release) return { ...answer, release: null };
  const { version, short } = found.release;
  const doubt = short && !short.includes('.') ? ('floating_tag' as const) : null;
  const unknown = { commit: null, upstream_digest: null, nested_path_module: false };
  return { ...answer, release: { version, folder: found.folder, subdir: found.subdir, doubt, ...unknown } };
}

/** It never throws for a fault of the server, since the other sources do not depend on one. */
export async function askServer(
  server: Server,
  calls: readonly GitCall[],
  provider?: string,
): Promise<Answers> {
  const sources = [...new Set(calls.map(({ source }) => source))];
  const answers = new Map<string, Answer>();
  if (sources.length === 0) return answers;
  try {
    const { api, org } = await server();
    for (let start = 0; start < sources.length; start += MAX_GIT_SOURCES) {
      const batch = sources.slice(start, start + MAX_GIT_SOURCES);
      const asked = batch.map((source) => ({
        source: source.length > LONGEST_SOURCE ? '' : shownSource(source),
        provider: provider ?? mainProvider(calls.filter((call) => call.source === source)),
      }));
      const answer = await api(resolveCalls, { params: { org }, body: { calls: [], git_sources: asked } });
      answer.git_sources.forEach((info, index) =>
        answers.set(batch[index] ?? '', { ...info, fromServer: true }),
      );
    }
  } catch (error) {
    if (!(error instanceof CliError)) throw error;
    const failure =
      statusOf(error) === 400 ? 'It is too old to tell. Ask its operator to upgrade it.' : error.message;
    const failed = { module: null, release: null, refusal: null, fromServer: false, failure };
    for (const source of sources) if (!answers.has(source)) answers.set(source, failed);
  }
  return answers;
}
