import { binaryDiff, readDiffHeader } from '@forkless/model';
import { FILE_HEADERS_ONLY, formatPatch, parsePatch, type StructuredPatchHunk, structuredPatch } from 'diff';

// Diffing takes the square of this. Past it, a stretch is shown as replaced whole.
const MAX_EDITED_LINES = 1000;

type Side = 'before' | 'after';

/** One hunk: from line `start` on, the upstream's lines `from` become `to`. Each line keeps its ending. */
interface Edit {
  readonly side: Side;
  readonly start: number;
  readonly from: readonly string[];
  readonly to: readonly string[];
}

/** Lines of the upstream's file that hunks cover without a gap. */
interface Stretch {
  readonly start: number;
  readonly lines: string[];
  readonly edits: Edit[];
}

function editsIn(unified: string, side: Side): Edit[] {
  return (parsePatch(unified)[0]?.hunks ?? []).map(({ oldStart, lines }) => {
    const marked = (marks: string) =>
      lines.flatMap((line, at) =>
        marks.includes(line.charAt(0)) ? line.slice(1) + (lines[at + 1]?.startsWith('\\') ? '' : '\n') : [],
      );
    return { side, start: oldStart, from: marked(' -'), to: marked(' +') };
  });
}

function stretchesOf(edits: readonly Edit[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const edit of [...edits].sort((a, b) => a.start - b.start)) {
    const last = stretches.at(-1);
    if (last && edit.start <= last.start + last.lines.length) {
      edit.from.forEach((line, at) => (last.lines[edit.start - last.start + at] = line));
      last.edits.push(edit);
    } else stretches.push({ start: edit.start, lines: [...edit.from], edits: [edit] });
  }
  return stretches;
}

function linesOn(side: Side, { start, lines, edits }: Stretch): string[] {
  const parts: (readonly string[])[] = [];
  let at = 0;
  for (const edit of edits.filter((candidate) => candidate.side === side)) {
    parts.push(lines.slice(at, edit.start - start), edit.to);
    at = edit.start - start + edit.from.length;
  }
  return [...parts, lines.slice(at)].flat();
}

function hunksBetween(before: readonly string[], after: readonly string[]): StructuredPatchHunk[] {
  const options = { context: 3, maxEditLength: MAX_EDITED_LINES };
  const patch = structuredPatch('', '', before.join(''), after.join(''), '', '', options);
  if (patch) return patch.hunks;
  const marked = (mark: string) => (line: string) =>
    line.endsWith('\n') ? mark + line.slice(0, -1) : [mark + line, '\\ No newline at end of file'];
  const lines = [...before.flatMap(marked('-')), ...after.flatMap(marked('+'))];
  return [{ oldStart: 1, oldLines: before.length, newStart: 1, newLines: after.length, lines }];
}

/** An empty diff stands for the upstream's file, or for none where the other copy adds it. */
const nameOf = (name: string, own: string, other: string): string =>
  (own ? readDiffHeader(own).isRemoved : readDiffHeader(other).isAdded) ? '/dev/null' : name;

/**
 * The diff between two patched copies of one upstream file, given the diff of each against that file. The copies differ
 * only where one of those has a hunk, so the file itself is not needed.
 */
export function diffBetween(path: string, before: string, after: string): string {
  const names = {
    oldFileName: nameOf(`a/${path}`, before, after),
    newFileName: nameOf(`b/${path}`, after, before),
  };
  if ([before, after].some((unified) => readDiffHeader(unified).isBinary))
    return binaryDiff(names.oldFileName, names.newFileName);
  const hunks: StructuredPatchHunk[] = [];
  const grown = { before: 0, after: 0 };
  for (const stretch of stretchesOf([...editsIn(before, 'before'), ...editsIn(after, 'after')])) {
    const [was, will] = [linesOn('before', stretch), linesOn('after', stretch)];
    for (const hunk of hunksBetween(was, will)) {
      const oldStart = hunk.oldStart + stretch.start - 1 + grown.before;
      hunks.push({ ...hunk, oldStart, newStart: hunk.newStart + stretch.start - 1 + grown.after });
    }
    grown.before += was.length - stretch.lines.length;
    grown.after += will.length - stretch.lines.length;
  }
  return formatPatch({ ...names, oldHeader: undefined, newHeader: undefined, hunks }, FILE_HEADERS_ONLY);
}
