import { findAttribute, findBlocks, literalValue, parse, positionAt } from '@forkless/hcl';
import { jsonBlocks, sections } from './json/json-blocks';
import type { JsonMember, JsonNode } from './json/json-tree';
import { parseJson } from './json/parse-json';

/** A module call as one file writes it, before any override is merged in: for a command that edits it in place. */
export interface WrittenCall {
  readonly name: string;
  readonly line: number;
  /** Absent when the block has no `source`, or a computed one. The range holds the quotes. */
  readonly source?: { readonly value: string; readonly start: number; readonly end: number };
  /** It has a `source`, but no plain string. */
  readonly computed?: true;
}

/** The blocks of one type in a file of either syntax, read as calls. Throws HclSyntaxError. */
export const writtenCalls = (text: string, file: string, blockType = 'module'): WrittenCall[] =>
  (file.endsWith('.json') ? jsonCalls : nativeCalls)(text, file, blockType);

function nativeCalls(text: string, file: string, blockType: string): WrittenCall[] {
  return findBlocks(parse(text, file).body, blockType).map((block) => {
    const expression = findAttribute(block.body, 'source')?.value;
    const value = expression && literalValue(expression);
    const call = { name: block.labels[0] ?? block.type, line: positionAt(text, block.start).line };
    if (!expression) return call;
    if (typeof value !== 'string' || text[expression.start] !== '"') return { ...call, computed: true };
    return { ...call, source: { value, start: expression.start, end: expression.end } };
  });
}

/** Those of an object, or of each object in a list. A `//` key is a comment. */
const propertiesOf = (node: JsonNode): JsonMember[] =>
  jsonBlocks(node, 0).flatMap(({ body }) => body.members.filter(({ key }) => key !== '//'));

/** One member for each call, whose key is the call's name. */
export const jsonCallMembers = (root: JsonNode, blockType: string): JsonMember[] =>
  sections(root).flatMap(({ labels, body }) => (labels[0] === blockType ? propertiesOf(body) : []));

function jsonCalls(text: string, file: string, blockType: string): WrittenCall[] {
  return jsonCallMembers(parseJson(text, file).root, blockType).map(({ key: name, head, value: body }) => {
    const call = { name, line: positionAt(text, body.start - head.length).line };
    const source = propertiesOf(body).find(({ key }) => key === 'source')?.value;
    if (!source) return call;
    if (source.kind !== 'scalar' || !source.raw.startsWith('"')) return { ...call, computed: true };
    const { raw, start } = source;
    return { ...call, source: { value: JSON.parse(raw) as string, start, end: start + raw.length } };
  });
}
