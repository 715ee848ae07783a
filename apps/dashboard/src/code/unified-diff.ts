import { readDiffHeader } from '@forkless/model';
import { type HunkData, parseDiff } from 'react-diff-view';

export interface FileDiff {
  path: string;
  unified: string;
  /** Given only where that changes. */
  executable?: boolean;
}

/** What follows the header, which differs between tools and may hold any file name. */
export function hunksOf(unified: string): string {
  const start = unified.search(/^@@ /m);
  return start < 0 ? '' : unified.slice(start).replaceAll('\r\n', '\n');
}

export function countLines(unified: string): { added: number; removed: number } {
  const marks = hunksOf(unified)
    .split('\n')
    .map((line) => line[0]);
  return {
    added: marks.filter((mark) => mark === '+').length,
    removed: marks.filter((mark) => mark === '-').length,
  };
}

export function parseHunks(unified: string): HunkData[] {
  const body = hunksOf(unified);
  if (!body) return [];
  const header = 'diff --git a/file b/file\nindex 0000000..0000000 100644\n--- a/file\n+++ b/file\n';
  return parseDiff(header + body)[0]?.hunks ?? [];
}

/** What its lines do not show of a file. */
export function marksOf({ unified, executable }: FileDiff): string[] {
  const { isAdded, isRemoved, isBinary } = readDiffHeader(unified);
  const marks = {
    Added: isAdded,
    Removed: isRemoved,
    Binary: isBinary,
    Executable: executable === true,
    'No longer executable': executable === false,
  };
  return Object.entries(marks).flatMap(([mark, applies]) => (applies ? mark : []));
}

/** For a diff that has no lines. */
export function whyNoLines(unified: string): string {
  const { isAdded, isRemoved, isBinary } = readDiffHeader(unified);
  if (isBinary) return 'A binary file has no lines to show.';
  return isAdded || isRemoved ? 'The file is empty.' : 'Its lines stay as they are.';
}

/** The rows from `start` up to `end`, counted through all hunks. */
export function sliceHunks(hunks: readonly HunkData[], start: number, end: number): HunkData[] {
  let passed = 0;
  return hunks.flatMap((hunk) => {
    const changes = hunk.changes.slice(Math.max(start - passed, 0), Math.max(end - passed, 0));
    passed += hunk.changes.length;
    return changes.length > 0 ? { ...hunk, changes } : [];
  });
}
