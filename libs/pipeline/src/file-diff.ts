import type { PackageFile } from '@forkless/engine';
import { decodeSource } from '@forkless/hcl';
import type { FileDiff } from '@forkless/model';
import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk, structuredPatch } from 'diff';

// Diffing takes the square of this. Past it, a file is shown as replaced whole.
const MAX_EDITED_LINES = 4000;

export interface ChangedFile {
  readonly path: string;
  readonly before: PackageFile | undefined;
  readonly after: PackageFile;
}

function hunksBetween(
  before: PackageFile | undefined,
  after: PackageFile,
  context: number,
): StructuredPatchHunk[] {
  const [from, to] = [before ? decodeSource(before.content) : '', decodeSource(after.content)];
  const patch = structuredPatch('', '', from, to, '', '', { context, maxEditLength: MAX_EDITED_LINES });
  if (patch) return patch.hunks;
  const marked = (text: string, mark: string) =>
    (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => mark + line.replace(/\n$/, ''));
  const ending = (text: string) =>
    text === '' || text.endsWith('\n') ? [] : ['\\ No newline at end of file'];
  const [removed, added] = [marked(from, '-'), marked(to, '+')];
  const lines = [...removed, ...ending(from), ...added, ...ending(to)];
  return [{ oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines }];
}

export function fileDiff({ path, before, after }: ChangedFile): FileDiff {
  const hunks = hunksBetween(before, after, 3);
  const count = (mark: string) =>
    hunks.flatMap(({ lines }) => lines).filter((line) => line[0] === mark).length;
  const names = { oldFileName: before ? `a/${path}` : '/dev/null', newFileName: `b/${path}` };
  const unified = formatPatch(
    { ...names, oldHeader: undefined, newHeader: undefined, hunks },
    FILE_HEADERS_ONLY,
  );
  return { path, unified, additions: count('+'), deletions: count('-') };
}

/** Maps a line of `before` to where it is in `after`. */
export function lineMover(before: PackageFile, after: PackageFile): (line: number) => number {
  const hunks = hunksBetween(before, after, 0);
  return (line) =>
    hunks
      .filter(({ oldStart, oldLines }) => oldStart + oldLines <= line)
      .reduce((moved, { oldLines, newLines }) => moved + newLines - oldLines, line);
}
