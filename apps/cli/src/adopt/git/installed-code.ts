import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { contentDigest } from '@forkless/artifact';
import type { PackageFiles } from '@forkless/engine';
import { isConfigFile, pathModuleUses } from '@forkless/engine/reader';
import { Refusal } from '@forkless/model';
import { readFolder } from '@forkless/upstream';
import type { InstalledCall } from '../../verify/installed-calls';
import type { GitCall, Release } from './git-calls';

export function codeIn(dir: string): PackageFiles {
  const isFile = (name: string) => statSync(join(dir, name), { throwIfNoEntry: false })?.isFile();
  const names = existsSync(dir) ? readdirSync(dir).filter(isConfigFile).filter(isFile) : [];
  return new Map(names.map((name) => [name, { content: readFileSync(join(dir, name)), executable: false }]));
}

function commitOf({ root }: InstalledCall): string | undefined {
  const gitDir = join(root, '.git');
  if (!existsSync(gitDir)) return undefined;
  const { status, stdout } = spawnSync('git', ['--git-dir', gitDir, 'rev-parse', 'HEAD'], {
    encoding: 'utf8',
  });
  return status === 0 ? stdout.trim() : undefined;
}

function digestOf({ root, usedDirs: [used = '.'] }: InstalledCall, { folder }: Release): string | undefined {
  // The client has put the real name in place of a `*`.
  const steps = folder === '.' ? [] : used.split('/').slice(0, folder.split('/').length);
  try {
    return contentDigest(readFolder(join(root, ...steps)).files);
  } catch (error) {
    if (error instanceof Refusal || (error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

const packageOf = ({ remote }: GitCall): string => `${remote.url} ${remote.kind === 'git' ? remote.ref : ''}`;

/** Whether the release is what `init` installed for the call. Undefined where nothing tells. */
export function isInstalledCode(
  call: GitCall,
  release: Release,
  all: readonly GitCall[],
): boolean | undefined {
  const { commit, upstream_digest: digest } = release;
  if (call.installs.length === 0 || (!commit && !digest)) return undefined;
  const isRelease = (install: InstalledCall): boolean =>
    commitOf(install) === commit || digestOf(install, release) === digest;
  // Terragrunt adds files to its copy, so only a commit can tell against that.
  if (call.inTerragrunt && !(commit && call.installs.every(commitOf)))
    return call.installs.every(isRelease) || undefined;

  // A client fetches a package once. Its copies for other calls lack .git and all other dotfiles.
  const alike = all
    .filter((other) => packageOf(other) === packageOf(call))
    .flatMap(({ installs }) => installs);
  const originalsOf = (copy: InstalledCall): InstalledCall[] =>
    commitOf(copy) ? [] : alike.filter(({ root }) => dirname(root) === dirname(copy.root));
  return call.installs.every((install) => isRelease(install) || originalsOf(install).some(isRelease));
}

/** The installed module's arguments that hold `path.module`, as in `filename of aws_lambda_function.this`. */
export function pathModuleUsers({ installs }: GitCall): string[] {
  const dirs = installs.flatMap(({ root, usedDirs }) => usedDirs.map((dir) => posix.join(root, dir)));
  const uses = [...new Set(dirs)].map(codeIn).flatMap((code) => {
    const mayUse = [...code.values()].some(({ content }) => Buffer.from(content).includes('path.module'));
    return mayUse ? pathModuleUses(code) : [];
  });
  return [...new Set(uses.map(({ argument, address }) => `${argument} of ${address}`))];
}
