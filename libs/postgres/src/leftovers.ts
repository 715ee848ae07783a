import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { StartupError } from '@forkless/settings';

/** When and as what a process started, which tells it from a later one with the same id. Undefined once it has ended. */
function identity(pid: number): string | undefined {
  const { stdout, error } = spawnSync(
    'ps',
    ['-o', 'stat=', '-o', 'lstart=', '-o', 'comm=', '-p', String(pid)],
    {
      encoding: 'utf8',
      env: { PATH: process.env['PATH'], LC_ALL: 'C', TZ: 'UTC' },
    },
  );
  if (error)
    throw new StartupError(
      'The embedded Postgres needs the `ps` program. Install procps, or set DATABASE_URL.',
    );
  return /^\s*[^Z\s]\S*\s+(.+)/.exec(stdout)?.[1];
}

const readLines = (file: string): string[] =>
  existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];

/** Makes this process the cluster's owner, unless a living one is. */
export function claimCluster(dir: string): void {
  const file = `${dir}.owner`;
  const [pid, started] = readLines(file);
  if (Number(pid) > 0 && Number(pid) !== process.pid && identity(Number(pid)) === started) {
    throw new StartupError(
      `Another Forkless (process ${pid}) is using ${dir}. Stop it, or give this one its own FORKLESS_DATA_DIR.`,
    );
  }
  writeFileSync(file, `${process.pid}\n${identity(process.pid)}`);
}

/** Stops a server that outlived a killed owner, and clears the lock of one that was killed itself. */
export async function clearLeftovers(dir: string): Promise<void> {
  const lock = join(dir, 'postmaster.pid');
  const [pid = '', , startedAt] = readLines(lock);
  const isOurs = (): boolean => {
    const [, started] = /^(.+\d{4})\s+\S*postgres$/.exec(identity(Number(pid)) ?? '') ?? [];
    return Math.abs(Date.parse(`${started} UTC`) / 1000 - Number(startedAt)) < 10;
  };
  if (Number(pid) > 0 && isOurs()) {
    spawnSync('kill', ['-INT', pid]);
    while (isOurs()) await setTimeout(100);
  }
  rmSync(lock, { force: true });
}
