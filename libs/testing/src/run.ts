import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { onCleanUp } from './clean-up';

export interface RunResult {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
  /** Both streams on one line, without the boxes and wrapping that the clients put around errors. */
  readonly output: string;
}

export async function run(
  program: string,
  args: readonly string[],
  options: SpawnOptions = {},
): Promise<RunResult> {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  onCleanUp(() => child.kill('SIGKILL'));
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return {
    code: child.exitCode,
    stdout,
    stderr,
    output: `${stdout} ${stderr}`.replace(/[\s│╷╵]+/g, ' ').trim(),
  };
}

export function succeeded(result: RunResult): RunResult {
  if (result.code !== 0) throw new Error(`Exit code ${result.code}:\n${result.stdout}\n${result.stderr}`);
  return result;
}

export interface Daemon {
  readonly pid: number;
  /** All that it has printed so far. */
  log(): string;
  running(): boolean;
  /** Signals it, waits for its end, and gives its exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

export function startDaemon(program: string, args: readonly string[], options: SpawnOptions = {}): Daemon {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (chunk: string) => (log += chunk));
  const exited = once(child, 'exit');
  const stop = async (signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> => {
    child.kill(signal);
    await exited;
    return child.exitCode;
  };
  onCleanUp(stop);
  return {
    pid: child.pid ?? NaN,
    log: () => log,
    running: () => child.exitCode === null && !child.signalCode,
    stop,
  };
}
