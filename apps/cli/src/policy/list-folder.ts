import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CliError } from '../errors';
import type { FileProblem } from '../files/config-file';
import { type ItemName, keyOf, nameOf } from './items';

const YAML = /\.ya?ml$/i;
const KINDS = ['rule', 'control', 'ruleset'] as const;

export interface ItemFile extends ItemName {
  readonly file: string;
}

const namesIn = (dir: string): string[] =>
  readdirSync(dir)
    .filter((name) => !name.startsWith('.'))
    .sort();

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/**
 * The policy's files, whatever the case of their names. `unread` look like policy, but lie where none is read.
 * `problems` are second files for one item.
 */
export function listFolder(dir: string): { files: ItemFile[]; unread: string[]; problems: FileProblem[] } {
  const stats = statSync(dir, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory())
    throw new CliError(`${dir} is a file. Name the folder that holds baseline.yaml.`);
  const found: ItemFile[] = [];
  const unread: string[] = [];
  for (const name of stats ? namesIn(dir) : []) {
    const path = join(dir, name);
    const kind = KINDS.find((each) => `${each}s` === name.toLowerCase());
    if (/^baseline\.ya?ml$/i.test(name)) found.push({ kind: 'baseline', id: 'draft', file: path });
    else if (kind && isFolder(path)) {
      for (const inner of namesIn(path)) {
        const file = join(path, inner);
        if (YAML.test(inner)) found.push({ kind, id: inner.replace(YAML, '').toLowerCase(), file });
        else if (!/\.md$/i.test(inner)) unread.push(file);
      }
    } else if (YAML.test(name) || KINDS.some((each) => each === name.toLowerCase())) unread.push(path);
  }

  const files = new Map<string, ItemFile>();
  const problems: FileProblem[] = [];
  for (const item of found) {
    const first = files.get(keyOf(item));
    if (first)
      problems.push({
        file: item.file,
        line: null,
        message: `${item.file}: ${first.file} holds ${nameOf(item)} too. Keep one of them.`,
      });
    else files.set(keyOf(item), item);
  }
  return { files: [...files.values()], unread, problems };
}
