import type { Block, HclFile, Range } from '../syntax/ast';
import { parse } from '../syntax/parse';
import { format } from './format';
import { indentUnit, lineStartAt, startsLine } from './layout';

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

const canonical = new WeakMap<HclFile, boolean>();

/**
 * The file with the splices made, parsed again: HclSyntaxError means that they broke it.
 * A file in canonical layout is kept so, which may move a neighbour's `=`. In any other, no byte else moves.
 */
export function applySplices(file: HclFile, splices: readonly Splice[]): HclFile {
  if (splices.length === 0) return file;
  const unit = indentUnit(file);
  const tidy = canonical.get(file) ?? format(file.text, unit) === file.text;
  const text = spliceText(file.text, splices);
  const result = { ...parse(tidy ? format(text, unit) : text, file.name), origin: file.origin ?? file };
  canonical.set(result, tidy);
  return result;
}

/** The lines that a top-level block takes, without a byte order mark. */
export function linesOf({ text }: HclFile, block: Block): Range {
  const start = startsLine(text, block.start) ? lineStartAt(text, block.start) : block.start;
  return { start: text[start] === '\uFEFF' ? start + 1 : start, end: block.lineEnd };
}

/** A top-level block as a file of its own, so that an edit to it costs no more than its size. */
export function excerpt(file: HclFile, block: Block): HclFile {
  const { start, end } = linesOf(file, block);
  return { ...parse(file.text.slice(start, end), file.name), origin: file };
}
