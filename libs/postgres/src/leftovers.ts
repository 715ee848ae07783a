import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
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

const readText = (file: string): string => (existsSync(file) ? readFileSync(file, 'utf8') : '');

/** The first process to claim the cluster that is still alive. A claim is two lines: an id and an identity. */
export function clusterOwner(dir: string): number | undefined {
  const claims = [...readText(`${dir}.owner`).matchAll(/^([1-9]\d*)\n(.+)$/gm)];
  const [, pid] = claims.find(([, id, started]) => identity(Number(id)) === started) ?? [];
  return pid === undefined ? undefined : Number(pid);
}

/** Makes this process the cluster's owner, unless a living one is. */
export function claimCluster(dir: string): void {
  const file = `${dir}.owner`;
  const claim = `${process.pid}\n${identity(process.pid)}\n`;
  // Appending puts simultaneous claims in an order that all agree on, and leaves no lock behind after a kill.
  appendFileSync(file, `\n${claim}`);
  const owner = clusterOwner(dir) ?? process.pid;
  if (owner !== process.pid) {
    throw new StartupError(
      `Another Forkless (process ${owner}) is using ${dir}. Stop it, or give this one its own FORKLESS_DATA_DIR.`,
    );
  }
  writeFileSync(`${file}.new`, claim);
  renameSync(`${file}.new`, file);
}

/** Stops a server that outlived a killed owner, and clears the lock of one that was killed itself. */
export async function clearLeftovers(dir: string): Promise<void> {
  const lock = join(dir, 'postmaster.pid');
  const [pid = '', , startedAt] = readText(lock).split('\n');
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
