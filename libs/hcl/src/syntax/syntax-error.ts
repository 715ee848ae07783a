export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Line and column from 1. A column counts characters; a byte order mark is none. */
export function positionAt(text: string, offset: number): Position {
  let line = 1;
  let lineStart = text.startsWith('\uFEFF') ? 1 : 0;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) {
    line++;
    lineStart = at + 1;
  }
  return { line, column: text.slice(lineStart, offset).replace(/[\u{10000}-\u{10FFFF}]/gu, ' ').length + 1 };
}

export class HclSyntaxError extends Error {
  override readonly name = 'HclSyntaxError';
  readonly line: number;
  readonly column: number;

  constructor(
    readonly file: string,
    text: string,
    offset: number,
    readonly reason: string,
  ) {
    const { line, column } = positionAt(text, offset);
    super(`${file}:${line}:${column}: ${reason}`);
    this.line = line;
    this.column = column;
  }
}
