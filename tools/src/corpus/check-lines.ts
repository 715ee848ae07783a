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
    linesOf(file).forEach((line, index) => {
      if (theirs.has(unspaced(line))) return;
      const columns = [...line].length;
      tally.count('lines added');
      tally.highest('columns in the longest of them', columns);
      if (columns > MAX_COLUMNS) tally.fault(`${title}: ${path}:${index + 1} has ${columns} columns: ${line.trim()}`);
    });
  }
}
