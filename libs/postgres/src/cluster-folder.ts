import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import {
  closeSync,
  existsSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { StartupError } from '@forkless/settings';
import { postgresBinDir, serverUser } from './binaries';

export const DATABASE_USER = 'forkless';

export function clusterBinDir(dir: string): string {
  const versionFile = join(dir, 'PG_VERSION');
  return postgresBinDir(existsSync(versionFile) ? Number(readFileSync(versionFile, 'utf8')) : undefined);
}

/**
 * Runs a Postgres program on a cluster. Root's folders are often closed to the user that runs it,
 * so on Linux it gets the cluster as an open descriptor, and no parent folder has to be opened up.
 */
export function spawnOnCluster(
  program: string,
  dir: string,
  args: (clusterPath: string) => string[],
  output: number | 'pipe',
): ChildProcess {
  const user = serverUser();
  if (user && statSync(dir).uid !== user.uid) spawnSync('chown', ['-R', `${user.uid}:${user.gid}`, dir]);
  const descriptor = openSync(dir, 'r');
  const clusterPath = user && process.platform === 'linux' ? '/proc/self/fd/3' : dir;
  try {
    return spawn(program, args(clusterPath), {
      ...user,
      cwd: '/',
      env: { PATH: process.env['PATH'], LC_ALL: 'C', TZ: 'UTC' },
      stdio: ['ignore', output === 'pipe' ? 'ignore' : output, output, descriptor],
      // Its own process group: Ctrl-C must reach it only after the API and the worker have drained.
      detached: true,
    });
  } finally {
    closeSync(descriptor);
  }
}

function removeDrafts(dir: string): void {
  for (const name of readdirSync(dirname(dir))) {
    // Tried again, since an initdb may be writing there.
    if (name.startsWith(`${basename(dir)}.new`))
      rmSync(join(dirname(dir), name), { recursive: true, force: true, maxRetries: 10 });
  }
}

/** Made beside its place and moved in, so that an interrupted first start leaves no half cluster. */
export async function createCluster(
  binDir: string,
  dir: string,
  password: string,
  durable: boolean,
): Promise<void> {
  removeDrafts(dir);
  // A name of its own, since the initdb of a start that was killed may still be running.
  const draft = mkdtempSync(`${dir}.new`);
  writeFileSync(join(draft, 'password'), password, { mode: 0o600 });
  const initdb = spawnOnCluster(
    join(binDir, 'initdb'),
    draft,
    (path) => [
      `--pgdata=${path}/cluster`,
      `--pwfile=${path}/password`,
      `--username=${DATABASE_USER}`,
      '--auth=scram-sha-256',
      '--encoding=UTF8',
      '--locale=C',
      ...(durable ? [] : ['--no-sync']),
    ],
    'pipe',
  );
  const [errors] = await Promise.all([initdb.stderr && text(initdb.stderr), once(initdb, 'close')]);
  if (initdb.exitCode !== 0) throw new StartupError(`Could not create a database in ${dir}:\n${errors}`);
  renameSync(join(draft, 'cluster'), dir);
  rmSync(draft, { recursive: true });
}
