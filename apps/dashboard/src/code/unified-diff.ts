import { type HunkData, parseDiff } from 'react-diff-view';

export interface FileDiff {
  path: string;
  unified: string;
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
