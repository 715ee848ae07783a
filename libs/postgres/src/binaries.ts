import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import { aptInstall, brewInstall, condaInstall, findOnPath, install, isRoot, pathDirs } from './programs';

const OLDEST_MAJOR = 14;
const INSTALLED_MAJOR = 18;

// Root's own cache lies in a home that the user which runs Postgres cannot enter.
const condaRoot = (): string =>
  isRoot() ? '/var/cache/forkless' : envPaths('forkless', { suffix: '' }).cache;

function candidateDirs(): string[] {
  const parents = [
    '/usr/lib/postgresql',
    '/usr',
    '/opt/homebrew/opt',
    '/usr/local/opt',
    '/home/linuxbrew/.linuxbrew/opt',
    condaRoot(),
  ];
  const versioned = parents
    .filter((parent) => existsSync(parent))
    .flatMap((parent) =>
      readdirSync(parent)
        .filter((name) => /^(\d+$|pgsql-|postgresql)/.test(name))
        .map((name) => join(parent, name, 'bin')),
    );
  return [...pathDirs(), ...versioned]
    .filter((dir) => existsSync(join(dir, 'postgres')) && existsSync(join(dir, 'initdb')))
    .map((dir) => dirname(realpathSync(join(dir, 'postgres'))));
}

function findPostgres(major: number | undefined): string | undefined {
  return candidateDirs().find((dir) => {
    // Asked as the user that will run it, so that a copy which only root can reach is passed over.
    const { stdout } = spawnSync(join(dir, 'postgres'), ['--version'], { encoding: 'utf8', ...serverUser() });
    const found = Number(/\) (\d+)/.exec(stdout ?? '')?.[1]);
    return major === undefined ? found >= OLDEST_MAJOR : found === major;
  });
}

/** Postgres refuses to run as root, so root hands it to `nobody`, or to `postgres` where there is one. */
export function serverUser(): { uid: number; gid: number } | undefined {
  if (!isRoot()) return undefined;
  const id = (flag: string): number =>
    Number(spawnSync('id', [flag, 'postgres'], { encoding: 'utf8' }).stdout) || 65534;
  return { uid: id('-u'), gid: id('-g') };
}

/** The folder of a Postgres server's programs, installed first if need be. A data folder needs its own major version. */
export function postgresBinDir(major?: number): string {
  const wanted = major ?? INSTALLED_MAJOR;
  const aptPackage = major ? `postgresql-${major}` : 'postgresql';
  return (
    findPostgres(major) ??
    install({
      what: major ? `Postgres ${major}, which this data folder was made with,` : 'Postgres',
      ways: [
        condaInstall(join(condaRoot(), `postgresql-${wanted}`), [`postgresql=${wanted}`]),
        aptInstall(aptPackage),
        brewInstall(`postgresql@${wanted}`),
      ],
      find: () => findPostgres(major),
      byHand: findOnPath('dnf')
        ? 'sudo dnf install postgresql-server'
        : process.platform === 'darwin'
          ? `brew install postgresql@${wanted}`
          : `sudo apt-get install ${aptPackage}`,
    })
  );
}
