import { posix } from 'node:path';
import { isConfigFile, type PathModuleUse, pathModuleUses } from '@forkless/engine/reader';
import { someOf } from '@forkless/model';
import { pathFrom } from '../files/walk';
import { TERRAGRUNT_FILE } from '../sources/source-files';
import type { Copy, Remarks } from './model';

/** A module that moves gets another `path.module`, the one thing by which a plan can tell. */
export function warnOfMovedPaths(root: string, copy: Copy, { warnings }: Remarks): void {
  // Terragrunt runs its source as the root module, whose path is always ".".
  const calls = copy.calls.filter(({ address }) => address !== TERRAGRUNT_FILE);
  const dirs = new Set(calls.flatMap(({ installed }) => installed.usedDirs));
  const uses = [...dirs].flatMap((dir) => usesIn(copy, dir));
  if (uses.length === 0) return;

  const folder = pathFrom(root, copy.folder);
  const addresses = someOf(calls.map(({ address }) => address));
  const places = uses.map(
    ({ file, line, address, argument }) => `\n  ${folder}/${file}:${line}: ${argument} of ${address}`,
  );
  warnings.push({
    code: 'path_module_moved',
    message: `${addresses}: path.module moves to ${folder}. If one of these values is in the state, the next plan updates or replaces its resource:${places.join('')}`,
  });
  if (calls.length > 1) {
    const message = `${addresses} now share one path.module. If the module writes a file there, each call needs another name for it.`;
    warnings.push({ code: 'path_module_shared', message });
  }
}

function usesIn({ files }: Copy, dir: string): PathModuleUse[] {
  const code = [...files].filter(([path]) => isConfigFile(path) && posix.dirname(path) === dir);
  // Parsing is most of the time, and few modules use it.
  const mayUse = code.some(([, { content }]) => Buffer.from(content).includes('path.module'));
  return mayUse ? pathModuleUses(new Map(code)) : [];
}
