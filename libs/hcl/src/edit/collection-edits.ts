import { toKey } from '../literals';
import { objectKey, sourceOf } from '../query';
import type { HclFile, ObjectExpression, Range, TupleExpression } from '../syntax/ast';
import { Lexer } from '../syntax/lexer';
import { removeRange, replaceExpression } from './body-edits';
import {
  asInline,
  asLines,
  embeddable,
  endsInHeredoc,
  indentAt,
  indentUnit,
  lineStartAt,
  startsLine,
} from './layout';
import { deletion, insertion, type Splice } from './splice';

type Collection = TupleExpression | ObjectExpression;

/** Where the comma after an element is, and whether a line end comes before it. */
function commaAfter(file: HclFile, element: Range): { at: number; sameLine: boolean } | undefined {
  const lexer = new Lexer(file.text, file.name, element.end);
  while (lexer.next() === 'comment' || lexer.token === 'newline');
  if (lexer.token !== ',') return undefined;
  return { at: lexer.start, sameLine: !file.text.slice(element.end, lexer.start).includes('\n') };
}

/** Adds elements in the collection's own style: a line each, or along the line. */
export function appendElements(file: HclFile, collection: Collection, codes: readonly string[]): Splice[] {
  const { text } = file;
  const isTuple = collection.kind === 'tuple';
  const closer = collection.end - 1;
  const last = collection.items.at(-1);
  const comma = last && commaAfter(file, last);
  if (!startsLine(text, closer)) {
    const joined = asInline(file, closer, codes.join(', '));
    if (last) return [insertion(comma ? comma.at + 1 : last.end, comma ? ` ${joined},` : `, ${joined}`)];
    return [insertion(closer, isTuple ? joined : ` ${joined} `)];
  }
  const ownLine = last && startsLine(text, last.start);
  const indent = ownLine ? indentAt(text, last.start) : indentAt(text, closer) + indentUnit(file);
  const at = lineStartAt(text, closer);
  const lines = codes.map((code) => asLines(file, at - 1, indent, isTuple || comma ? `${code},` : code));
  const added = insertion(at, lines.join(''));
  if (!isTuple || !last || comma) return [added];
  if (endsInHeredoc(sourceOf(file, last))) return [insertion(at, asLines(file, at - 1, indent, ',')), added];
  return [insertion(last.end, ','), added];
}

/** Adds elements to a list, ahead of one that it has. */
export function insertElements(file: HclFile, next: Range, codes: readonly string[]): Splice[] {
  const { text } = file;
  if (!startsLine(text, next.start))
    return [insertion(next.start, `${asInline(file, next.start, codes.join(', '))}, `)];
  const lines = codes.map((code) => asLines(file, next.start, indentAt(text, next.start), `${code},`));
  return [insertion(lineStartAt(text, next.start), lines.join(''))];
}

/** Deletes one element with its comma and, if it has its lines to itself, the comment after it. */
export function removeElement(file: HclFile, collection: Collection, element: Range): Splice[] {
  const { text } = file;
  const comma = commaAfter(file, element);
  if (comma && text.slice(element.end, comma.at).trim() === '' && comma.sameLine) {
    return [removeRange(text, { start: element.start, end: comma.at + 1 })];
  }
  if (comma) return [removeRange(text, element), deletion(comma.at, comma.at + 1)];
  const previous = collection.items.findLast(({ end }) => end <= element.start);
  const joinsPrevious = previous && /^[ \t]*,[ \t]*$/.test(text.slice(previous.end, element.start));
  return [joinsPrevious ? deletion(previous.end, element.end) : removeRange(text, element)];
}

export function setObjectKey(file: HclFile, object: ObjectExpression, key: string, code: string): Splice[] {
  const existing = object.items.findLast((item) => objectKey(item) === key);
  if (existing) return replaceExpression(file, existing.value, code);
  const entry = `${toKey(key)} = ${embeddable(code)}`;
  if (sourceOf(file, object) === '{}') return replaceExpression(file, object, `{\n${entry}\n}`);
  return appendElements(file, object, [entry]);
}
