import { findAttribute, sourceOf } from '../query';
import type { Block, HclFile, Item, Range } from '../syntax/ast';
import {
  asInline,
  asLines,
  embeddable,
  eolAt,
  indentAt,
  indentUnit,
  lineStartAt,
  startsLine,
} from './layout';
import { deletion, insertion, type Splice } from './splice';

export function replaceExpression(file: HclFile, expression: Range, code: string): Splice[] {
  const { start, end } = expression;
  const endsLine = file.text[end] === '\n' || file.text[end] === '\r';
  return [{ start, end, text: asInline(file, start, endsLine ? code : embeddable(code)) }];
}

/** Writes an argument. A new one follows the arguments that lead the block. */
export function setAttribute(file: HclFile, block: Block, name: string, code: string): Splice[] {
  const existing = findAttribute(block.body, name);
  if (existing) return replaceExpression(file, existing.value, code);
  const line = `${name} = ${code}`;
  const { items, blocks, attributes } = block.body;
  if (block.oneLine || items.length === 0) return append(file, block, line, false);
  const previous =
    attributes.findLast(({ start }) => start < (blocks[0]?.start ?? Infinity)) ?? attributes.at(-1);
  if (!previous) return append(file, block, line, true);
  return [insertion(previous.lineEnd, asLines(file, previous.end, innerIndent(file, block), line))];
}

/** Adds one or more blocks at the end of a block or, given null, of the file. */
export function appendBlock(file: HclFile, parent: Block | null, code: string): Splice[] {
  if (parent) return append(file, parent, code, parent.body.items.length > 0);
  const { text } = file;
  return [
    insertion(text.length, gapAfter(text, eolAt(file, text.length)) + asLines(file, text.length, '', code)),
  ];
}

/** Adds a nested block beside another. */
export function insertBlock(
  file: HclFile,
  parent: Block,
  side: 'before' | 'after',
  sibling: Block,
  code: string,
): Splice[] {
  const { text } = file;
  const { items } = parent.body;
  const previous = side === 'after' ? sibling : items[items.indexOf(sibling) - 1];
  const eol = eolAt(file, sibling.start);
  const lines = asLines(file, sibling.start, indentAt(text, sibling.start), code);
  return [
    previous
      ? insertion(previous.lineEnd, eol + lines)
      : insertion(lineStartAt(text, sibling.start), lines + eol),
  ];
}

/** What must follow the text for the next line to have a blank one before it. */
export function gapAfter(text: string, eol: string): string {
  if (text === '' || text === '\uFEFF') return '';
  if (!text.endsWith('\n')) return eol + eol;
  return startsLine(text, text.length - 1) ? '' : eol;
}

function innerIndent(file: HclFile, block: Block): string {
  const first = block.body.items[0];
  if (first && !block.oneLine) return indentAt(file.text, first.start);
  return indentAt(file.text, block.start) + indentUnit(file);
}

function append(file: HclFile, block: Block, code: string, apart: boolean): Splice[] {
  const { text } = file;
  const { body } = block;
  const indent = innerIndent(file, block);
  const eol = eolAt(file, body.items.at(-1)?.end ?? body.start);
  const lines = asLines(file, body.items.at(-1)?.end ?? body.start, indent, code);
  if (block.oneLine) {
    const inside = sourceOf(file, body).trim();
    const kept = inside === '' ? '' : indent + inside + eol + (apart ? eol : '');
    return [{ start: body.start, end: body.end, text: eol + kept + lines + indentAt(text, block.start) }];
  }
  if (!startsLine(text, body.end)) return [insertion(body.end, eol + lines + indentAt(text, block.start))];
  const at = lineStartAt(text, body.end);
  return [insertion(at, (apart && !startsLine(text, at - 1) ? eol : '') + lines)];
}

/** Deletes an argument or block, and a blank line that would be left over. */
export function removeItem(file: HclFile, item: Item): Splice[] {
  return [removeRange(file.text, item)];
}

const COMMENTS_TO_LINE_END =
  /(?:[ \t]*\/\*(?:(?!\*\/)[^\n])*\*\/)*(?:[ \t]*(?:#|\/\/)[^\r\n]*)?(?=[ \t]*(?:\r?\n|$))/y;

/** A comment after something that has its lines to itself is about that thing. Any other may be about its neighbours. */
function withOwnComment(text: string, { start, end }: Range): Range {
  COMMENTS_TO_LINE_END.lastIndex = end;
  const hasLines = startsLine(text, start) && COMMENTS_TO_LINE_END.test(text);
  return { start, end: hasLines ? COMMENTS_TO_LINE_END.lastIndex : end };
}

export function removeRange(text: string, removed: Range): Splice {
  const range = withOwnComment(text, removed);
  const rest = /[ \t]*(\r?\n|$)?/y;
  rest.lastIndex = range.end;
  const endsLine = rest.exec(text)?.[1] !== undefined;
  if (!endsLine) return deletion(range.start, rest.lastIndex);
  if (!startsLine(text, range.start)) {
    return deletion(text.slice(0, range.start).trimEnd().length, range.end);
  }
  const start = Math.max(lineStartAt(text, range.start), text.startsWith('\uFEFF') ? 1 : 0);
  const end = rest.lastIndex;
  const above = start <= 1 ? '{' : text.slice(lineStartAt(text, start - 1), start).trim();
  const belowEnd = text.indexOf('\n', end) + 1;
  const below = text.slice(end, belowEnd || undefined).trim();
  if (below === '' && belowEnd > 0 && (above === '' || above.endsWith('{'))) return deletion(start, belowEnd);
  if (above === '' && (below === '' || below.startsWith('}')))
    return deletion(lineStartAt(text, start - 1), end);
  return deletion(start, end);
}
