import type { Block, HclFile, Range } from '../syntax/ast';
import { parse } from '../syntax/parse';
import { format } from './format';
import { indentUnit, lineStartAt, startsLine } from './layout';
import { paragraphAround } from './paragraph';

export interface Splice extends Range {
  readonly text: string;
}

export const insertion = (at: number, text: string): Splice => ({ start: at, end: at, text });
export const deletion = (start: number, end: number): Splice => ({ start, end, text: '' });

/** Insertions at one place keep their order. */
export function spliceText(text: string, splices: readonly Splice[]): string {
  let result = '';
  let at = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (splice.start < at) throw new Error(`Two edits overlap at offset ${splice.start}`);
    result += text.slice(at, splice.start) + splice.text;
    at = splice.end;
  }
  return result + text.slice(at);
}

/**
 * The file with the splices made, parsed again: HclSyntaxError means that they broke it. With `window`, the result
 * is that part of the file alone, so that an edit costs no more than its block.
 * Lines in canonical layout are kept so, which may move a neighbour's `=`. Among any others, no byte else moves.
 */
export function applySplices(file: HclFile, splices: readonly Splice[], window?: Range): HclFile {
  const { text } = file;
  const whole = window ?? { start: 0, end: text.length };
  const touched = {
    start: splices.reduce((least, { start }) => Math.min(least, start), whole.end),
    end: splices.reduce((most, { end }) => Math.max(most, end), whole.start),
  };
  const { start, end, margin } = paragraphAround(file, touched) ?? { ...whole, margin: '' };
  const before = text.slice(start, end);
  const after = spliceText(
    before,
    splices.map((splice) => ({ start: splice.start - start, end: splice.end - start, text: splice.text })),
  );
  const unit = indentUnit(file);
  const tidied = before === format(before, unit, margin) ? format(after, unit, margin) : after;
  const result = parse(text.slice(whole.start, start) + tidied + text.slice(end, whole.end), file.name);
  return { ...result, origin: file.origin ?? file };
}

/** The lines that a top-level block takes, without a byte order mark. */
export function linesOf({ text }: HclFile, block: Block): Range {
  const start = startsLine(text, block.start) ? lineStartAt(text, block.start) : block.start;
  return { start: text[start] === '\uFEFF' ? start + 1 : start, end: block.lineEnd };
}
