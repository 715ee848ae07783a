import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { StartupError } from '@forkless/settings';

export const isRoot = (): boolean => process.getuid?.() === 0;

export const pathDirs = (): string[] => (process.env['PATH'] ?? '').split(delimiter).filter(Boolean);

export function findOnPath(...names: string[]): string | undefined {
  return names.flatMap((name) => pathDirs().map((dir) => join(dir, name))).find((file) => existsSync(file));
}

/** The command that installs conda-forge packages into a folder, if the machine has a conda. */
export function condaInstall(prefix: string, packages: readonly string[]): string[][] | undefined {
  const conda = findOnPath('micromamba', 'mamba', 'conda');
  if (!conda) return undefined;
  return [
    [conda, 'create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...packages],
  ];
}

/** The commands that install a Debian package, if we may run them without asking for a password. */
export function aptInstall(name: string): string[][] | undefined {
  if (!findOnPath('apt-get')) return undefined;
  if (!isRoot() && spawnSync('sudo', ['-n', 'true']).status !== 0) return undefined;
  const apt = [
    ...(isRoot() ? [] : ['sudo', '-n']),
    'env',
    'DEBIAN_FRONTEND=noninteractive',
    'apt-get',
    '-qq',
  ];
  return [
    [...apt, 'update'],
    [...apt, 'install', '-y', '--no-install-recommends', name],
  ];
}

export function brewInstall(...args: string[]): string[][] | undefined {
  return findOnPath('brew') && !isRoot() ? [['brew', 'install', ...args]] : undefined;
}

interface Installation<Found> {
  readonly what: string;
  /** Ways to install it, tried in order; undefined where the machine lacks that package manager. */
  readonly ways: readonly (string[][] | undefined)[];
  readonly find: () => Found | undefined;
  /** The line for the user to run when no way works. */
  readonly byHand: string;
}

export function install<Found>({ what, ways, find, byHand }: Installation<Found>): Found {
  for (const commands of ways) {
    if (!commands) continue;
    console.error(
      `${what} is missing. Installing it with:\n${commands.map((words) => `  ${words.join(' ')}`).join('\n')}`,
    );
    const succeeded = commands.every(
      ([program = '', ...args]) => spawnSync(program, args, { stdio: ['ignore', 2, 2] }).status === 0,
    );
    const found = succeeded ? find() : undefined;
    if (found !== undefined) return found;
  }
  throw new StartupError(`${what} is missing. Install it, then try again:\n  ${byHand}`);
}
