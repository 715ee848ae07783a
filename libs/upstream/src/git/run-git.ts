import { spawn } from 'node:child_process';
import { devNull } from 'node:os';
import { Refusal } from '@forkless/model';
import { type Limit, overLimit, packageLimits } from '../package/limits';
import { unavailable } from '../refusals';

export class GitError extends Error {
  override readonly name = 'GitError';
}

export const isNoSuchRef = (error: unknown): boolean =>
  error instanceof GitError &&
  /couldn't find remote ref|not our ref|bad (revision|object)/i.test(error.message);

export interface GitOptions {
  readonly signal?: AbortSignal;
  readonly input?: string;
  /** On the output. */
  readonly limit?: Limit;
  /** The one transport that git may use. Default: none. */
  readonly protocol?: 'http' | 'ssh';
  readonly config?: Readonly<Record<string, string>>;
}

/** Runs git with none of the machine's configuration, so that every worker reads the same package. */
export function runGit(args: readonly string[], options: GitOptions): Promise<Buffer> {
  const { signal, input, limit = packageLimits.answerBytes } = options;
  if (signal?.aborted) return Promise.reject(unavailable('git did not finish in time'));
  return new Promise((resolve, reject) => {
    // Its own process group, so that its transport helpers end with it.
    const child = spawn('git', args, { env: environment(options), cwd: '/', detached: true });
    const output: Buffer[] = [];
    let size = 0;
    let errors = '';
    const stop = (reason: Refusal): void => {
      reject(reason);
      child.stdout.destroy();
      if (child.pid && child.exitCode === null && child.signalCode === null)
        process.kill(-child.pid, 'SIGKILL');
    };
    const onAbort = () => stop(unavailable('git did not finish in time'));
    signal?.addEventListener('abort', onAbort);
    child.stdout.on('data', (chunk: Buffer) => {
      if ((size += chunk.length) > limit.max) stop(overLimit(limit));
      else output.push(chunk);
    });
    child.stderr.on('data', (chunk: Buffer) => (errors = (errors + chunk.toString()).slice(-2000)));
    // git may exit before it has read its input; its exit code says why.
    child.stdin.on('error', () => undefined).end(input);
    child.on('error', (cause) => {
      reject(
        new Refusal('internal', 'Forkless could not run git. Install git where Forkless runs.', { cause }),
      );
    });
    child.on('close', (code) => {
      signal?.removeEventListener('abort', onAbort);
      if (code === 0) resolve(Buffer.concat(output));
      else reject(new GitError(errors));
    });
  });
}

function environment({ protocol, config = {} }: GitOptions): NodeJS.ProcessEnv {
  const { PATH, HOME, SSH_AUTH_SOCK, GIT_SSH_COMMAND = 'ssh -o BatchMode=yes' } = process.env;
  const settings = Object.entries({
    'http.followRedirects': 'false',
    'fetch.unpackLimit': '1',
    'core.bigFileThreshold': '16m',
    'maintenance.auto': 'false',
    'gc.auto': '0',
    ...config,
  });
  return {
    PATH,
    ...(protocol === 'ssh' && { HOME, SSH_AUTH_SOCK, GIT_SSH_COMMAND }),
    LC_ALL: 'C',
    GIT_ALLOW_PROTOCOL: protocol ?? 'none',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_GLOBAL: devNull,
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_TERMINAL_PROMPT: '0',
    // How git passes its own `-c` on. Unlike GIT_CONFIG_COUNT it works before 2.31, and unlike `-c` it is not in `ps`.
    GIT_CONFIG_PARAMETERS: settings.map(([key, value]) => quoted(`${key}=${value}`)).join(' '),
  };
}

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
