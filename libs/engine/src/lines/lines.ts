import { HclSyntaxError, type Range, tokenize, tokenKey } from '@forkless/hcl';

/** Its range leaves out the line end. */
export interface Line extends Range {
  readonly text: string;
  /** For a line of code, what is left without layout and comments. Text, also that of a heredoc, has none. */
  readonly key: string | undefined;
}

export function lineKey(line: string): string {
  try {
    return tokenKey(line);
  } catch (error) {
    if (!(error instanceof HclSyntaxError)) throw error;
    // It opens a heredoc, or holds part of a template.
    return line.trim().replace(/\s+/g, ' ');
  }
}

/** After a last line end comes an empty line. */
export function textLines(text: string, offset = 0): Line[] {
  let start = text.startsWith('\uFEFF') ? 1 : 0;
  return text
    .slice(start)
    .split('\n')
    .map((whole) => {
      const line = whole.endsWith('\r') ? whole.slice(0, -1) : whole;
      const at = offset + start;
      start += whole.length + 1;
      return { start: at, end: at + line.length, text: line, key: undefined };
    });
}

/** The lines of an argument or block. A comment of several lines is blank in them. */
export function codeLines(source: string, { start, end }: Range): Line[] {
  const from =
    start - (/(?:^|\n)([ \t]*)$/.exec(source.slice(Math.max(0, start - 200), start))?.[1]?.length ?? 0);
  let code = source.slice(from, end);
  const heredocs: Range[] = [];
  const open: number[] = [];
  for (const { token, start, end } of /<<|\/\*/.test(code) ? tokenize(`${code}\n`) : []) {
    if (token === 'heredoc') open.push(end);
    if (token === 'heredocEnd') heredocs.push({ start: from + (open.pop() ?? 0), end: from + start });
    if (token === 'comment' && code.slice(start, end).includes('\n'))
      code = code.slice(0, start) + code.slice(start, end).replace(/[^\r\n]/g, ' ') + code.slice(end);
  }
  const isText = ({ start }: Line) =>
    heredocs.some((heredoc) => heredoc.start <= start && start < heredoc.end);
  return textLines(code, from).map((line) => (isText(line) ? line : { ...line, key: lineKey(line.text) }));
}

/** The lines that a rule gives, whether or not the last has a line end. */
export const fragmentLines = (fragment: string): string[] =>
  fragment === '' ? [] : fragment.replace(/\r?\n$/, '').split(/\r?\n/);
