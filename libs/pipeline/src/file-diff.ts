import { sha256 } from '@forkless/artifact';
import { type Fix, isText, type PackageFile } from '@forkless/engine';
import { decodeSource, readable } from '@forkless/hcl';
import { binaryDiff, type FileDiff } from '@forkless/model';
import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk, structuredPatch } from 'diff';
import { HCL_FILE } from './vendoring/build-limits';

// Diffing takes the square of this. Past it, a file is shown as replaced whole.
const MAX_EDITED_LINES = 4000;

export interface ChangedFile {
  readonly path: string;
  readonly before: PackageFile | undefined;
  readonly after: PackageFile | undefined;
}

const textOf = (file: PackageFile | undefined): string => (file ? decodeSource(file.content) : '');

function hunksBetween(from: string, to: string, context: number): StructuredPatchHunk[] {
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

const unifiedOf = (oldFileName: string, newFileName: string, hunks: StructuredPatchHunk[]): string =>
  formatPatch(
    { oldFileName, newFileName, oldHeader: undefined, newHeader: undefined, hunks },
    FILE_HEADERS_ONLY,
  );

export function fileDiff({ path, before, after }: ChangedFile): FileDiff {
  const [from, to] = [before ? `a/${path}` : '/dev/null', after ? `b/${path}` : '/dev/null'];
  const mode = after &&
    after.executable !== (before?.executable ?? false) && { executable: after.executable };
  const uncounted = { path, additions: 0, deletions: 0, ...mode };
  if (before && after && Buffer.compare(before.content, after.content) === 0)
    return { ...uncounted, unified: unifiedOf(from, to, []) };
  if (!HCL_FILE.test(path) && [before, after].some((file) => file && !isText(file.content)))
    return { ...uncounted, unified: binaryDiff(from, to), ...(after && { sha256: sha256(after.content) }) };
  const hunks = hunksBetween(textOf(before), textOf(after), 3);
  const count = (mark: string) =>
    hunks.flatMap(({ lines }) => lines).filter((line) => line[0] === mark).length;
  const unified = unifiedOf(from, to, hunks);
  return { path, unified, additions: count('+'), deletions: count('-'), ...mode };
}

/** Of one block, numbered from the line at which the fix is served. */
export function fixDiff({ file, line, before, after }: Fix): string {
  const ended = (text: string) => (text === '' || text.endsWith('\n') ? text : `${text}\n`);
  const hunks = hunksBetween(ended(before), ended(after), 3);
  const [first] = hunks;
  const written = first ? first.newStart + first.lines.findIndex((text) => !text.startsWith(' ')) : line;
  const shift = Math.max(0, line - written);
  const moved = hunks.map((hunk) => ({
    ...hunk,
    oldStart: hunk.oldStart + shift,
    newStart: hunk.newStart + shift,
  }));
  return readable(unifiedOf(`a/${file}`, `b/${file}`, moved));
}

/** Maps a line of `before` to where it is in `after`. */
export function lineMover(before: PackageFile, after: PackageFile): (line: number) => number {
  const hunks = hunksBetween(textOf(before), textOf(after), 0);
  return (line) =>
    hunks
      .filter(({ oldStart, oldLines }) => oldStart + oldLines <= line)
      .reduce((moved, { oldLines, newLines }) => moved + newLines - oldLines, line);
}
