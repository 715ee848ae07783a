import type { Body, HclFile } from '../syntax/ast';
import { Lexer } from '../syntax/lexer';
import { format } from './format';

export function lineStartAt(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStartAt(text, offset), offset))?.[0] ?? '';
}

export function startsLine(text: string, offset: number): boolean {
  return text.slice(lineStartAt(text, offset), offset).trim() === '';
}

/** The line end of the line at `offset`, so that a file with mixed ones keeps each region's own. */
export function eolAt(file: HclFile, offset: number): string {
  const { text, origin } = file;
  const next = text.indexOf('\n', offset);
  const at = next === -1 ? text.lastIndexOf('\n') : next;
  if (at === -1) return origin ? eolAt(origin, 0) : '\n';
  return text[at - 1] === '\r' ? '\r\n' : '\n';
}

const units = new WeakMap<Body, string>();

/** One level of indent, as the file's first indented item has it. */
export function indentUnit(file: HclFile): string {
  const { text, body, origin } = file;
  let unit = units.get(body);
  if (unit !== undefined) return unit;
  for (const block of body.blocks) {
    const [item] = block.body.items;
    if (item && !block.oneLine) unit = indentAt(text, item.start).slice(indentAt(text, block.start).length);
    if (unit) break;
  }
  unit ||= origin ? indentUnit(origin) : '  ';
  units.set(body, unit);
  return unit;
}

/** Code as whole lines, each with its line end, in the style that the file has at `offset`. */
export function asLines(file: HclFile, offset: number, indent: string, code: string): string {
  return format(`${code.trim()}\n`, indentUnit(file), indent).replace(/\r?\n/g, eolAt(file, offset));
}

/** Code that goes on from the middle of the line at `offset`. */
export function asInline(file: HclFile, offset: number, code: string): string {
  return asLines(file, offset, indentAt(file.text, offset), code).trim();
}

export function endsInHeredoc(code: string): boolean {
  if (!code.includes('<<')) return false;
  const lexer = new Lexer(`${code}\n`, '<code>');
  let last = lexer.token;
  while (lexer.next() !== 'eof') if (lexer.token !== 'newline') last = lexer.token;
  return last === 'heredocEnd';
}

/** An expression that may be followed by more on its line, which a heredoc's closing marker may not. */
export function embeddable(code: string): string {
  return endsInHeredoc(code) ? `(${code.trim()}\n)` : code;
}
