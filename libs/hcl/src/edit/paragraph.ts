import type { Block, Body, HclFile, Range } from '../syntax/ast';
import { indentAt, indentUnit, lineStartAt, startsLine } from './layout';

const BARE_LINE_END = /[ \t]*(?:\r?\n|$)/y;
const BLANK_LINE = /(?:^|\n)[ \t]*\r?\n/;

/**
 * The fewest whole lines around a range that can be laid out on their own: alignment stops at a blank line, and
 * at a block's braces. Undefined where that takes a whole top-level block.
 */
export function paragraphAround(file: HclFile, range: Range): (Range & { margin: string }) | undefined {
  const { text } = file;
  let found: { block: Block; inside: Range } | undefined;
  for (let body: Body | undefined = file.body; body;) {
    const block: Block | undefined = body.blocks.find(
      (each) => each.body.start < range.start && range.end <= each.body.end,
    );
    const inside = block && innerLines(text, block);
    if (block && inside && inside.start <= range.start && range.end <= inside.end) found = { block, inside };
    body = block?.body;
  }
  if (!found) return undefined;

  let { start, end } = found.inside;
  let gapStart = start;
  for (const item of found.block.body.items) {
    const gapEnd = lineStartAt(text, item.start);
    if (
      startsLine(text, item.start) &&
      !text.slice(gapStart, gapEnd).includes('/*') &&
      BLANK_LINE.test(text.slice(gapStart, gapEnd))
    ) {
      if (gapEnd < range.start) start = gapEnd;
      else if (gapStart > range.end) end = Math.min(end, gapStart);
    }
    gapStart = item.lineEnd;
  }
  // What is added after a closing brace joins no run of aligned lines, however long that block is.
  const previous = found.block.body.blocks.find(({ lineEnd }) => lineEnd === range.start);
  if (previous && innerLines(text, previous)) start = range.start;
  return { start, end, margin: indentAt(text, found.block.start) + indentUnit(file) };
}

/** A block's lines between its braces, if each brace has its line to itself, without a comment to align. */
function innerLines(text: string, { body, end, oneLine }: Block): Range | undefined {
  BARE_LINE_END.lastIndex = end;
  if (oneLine || !startsLine(text, body.end) || !BARE_LINE_END.test(text)) return undefined;
  BARE_LINE_END.lastIndex = body.start;
  return BARE_LINE_END.test(text)
    ? { start: BARE_LINE_END.lastIndex, end: lineStartAt(text, body.end) }
    : undefined;
}
