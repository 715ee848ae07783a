import type { PackageFile } from '@forkless/engine';
import type { PatchedModule } from './patched-module';
import type { Tally } from './tally';

const MAX_COLUMNS = 120;

const linesOf = (file: PackageFile | undefined): string[] =>
  Buffer.from(file?.content ?? [])
    .toString()
    .split(/\r?\n/);

/** An upstream's line is still theirs when it has only been indented or lined up anew. */
const unspaced = (line: string): string => line.replace(/\s+/g, '');

/** No line that the patch wrote is too long to read. */
export function checkLines({ title, before, after }: PatchedModule, tally: Tally): void {
  for (const [path, file] of after) {
    if (!/\.(tf|tofu)$/.test(path) || file === before.get(path)) continue;
    const theirs = new Set(linesOf(before.get(path)).map(unspaced));
    const ours = linesOf(file).filter((line) => !theirs.has(unspaced(line)));
    const longest = ours.reduce((a, b) => (b.length > a.length ? b : a), '');
    tally.count('lines added', ours.length);
    tally.highest('columns in the longest of them', longest.length);
    if (longest.length > MAX_COLUMNS)
      tally.fault(`${title}: ${path} has ${longest.length} columns in: ${longest.trim()}`);
  }
}
