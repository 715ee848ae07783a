import { HclSyntaxError, MAX_NESTING } from '@forkless/hcl';

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** JSON with all its spacing, so that printing gives back the same bytes. */
export type JsonNode = JsonScalar | JsonContainer;

interface JsonScalar {
  readonly kind: 'scalar';
  readonly start: number;
  readonly raw: string;
}

export interface JsonContainer {
  readonly kind: 'object' | 'array';
  readonly start: number;
  members: JsonMember[];
  /** The space before the closing bracket. */
  tail: string;
}

export interface JsonMember {
  /** The space before it. */
  lead: string;
  /** Empty in an array. */
  readonly key: string;
  /** The key, colon and spaces as written. */
  readonly head: string;
  value: JsonNode;
  /** The space before its comma. */
  readonly trail: string;
}

const SPACE = /[ \t\r\n]*/y;
const WORD = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

export function parseJson(text: string, file: string): { before: string; root: JsonNode; after: string } {
  let at = text.startsWith('\uFEFF') ? 1 : 0;
  const fail = (reason: string): never => {
    throw new HclSyntaxError(file, text, at, reason);
  };
  const take = (pattern: RegExp): string => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0] ?? '';
    at += found.length;
    return found;
  };
  const accept = (char: string): boolean => text[at] === char && ++at > 0;

  function string(): string {
    let end = at + 1;
    while (end < text.length && text[end] !== '"') end += text[end] === '\\' ? 2 : 1;
    const raw = text.slice(at, end + 1);
    try {
      JSON.parse(raw);
    } catch {
      fail('This is no valid JSON string');
    }
    at = end + 1;
    return raw;
  }

  function value(depth: number): JsonNode {
    const start = at;
    if (depth > MAX_NESTING / 2) fail(`The JSON nests deeper than the limit of ${MAX_NESTING / 2} levels`);
    if (accept('{')) return container('object', '}', depth);
    if (accept('[')) return container('array', ']', depth);
    return {
      kind: 'scalar',
      start,
      raw: text[at] === '"' ? string() : take(WORD) || fail('Expected a JSON value'),
    };
  }

  function container(kind: JsonContainer['kind'], closer: string, depth: number): JsonContainer {
    const [start, members]: [number, JsonMember[]] = [at - 1, []];
    let lead = take(SPACE);
    if (accept(closer)) return { kind, start, members, tail: lead };
    for (; ; lead = take(SPACE)) {
      const headStart = at;
      let key = '';
      if (kind === 'object') {
        key = JSON.parse(text[at] === '"' ? string() : fail('Expected a property name in quotes')) as string;
        take(SPACE);
        if (!accept(':')) fail('Expected ":"');
        take(SPACE);
      }
      const member = { lead, key, head: text.slice(headStart, at), value: value(depth + 1) };
      const space = take(SPACE);
      const last = accept(closer);
      members.push({ ...member, trail: last ? '' : space });
      if (last) return { kind, start, members, tail: space };
      if (!accept(',')) fail(`Expected "," or "${closer}"`);
    }
  }

  take(SPACE);
  const before = text.slice(0, at);
  const root = value(0);
  const after = take(SPACE);
  if (at < text.length) fail('Expected the end of the file');
  return { before, root, after };
}

/** `visit` hears of each node with the number of line ends before it. */
export function printJson(root: JsonNode, visit: (node: JsonNode, lineEnds: number) => void): string {
  let output = '';
  let lineEnds = 0;
  const write = (text: string) => {
    output += text;
    lineEnds += text.split('\n').length - 1;
  };
  const print = (node: JsonNode): void => {
    visit(node, lineEnds);
    if (node.kind === 'scalar') return write(node.raw);
    write(node.kind === 'object' ? '{' : '[');
    node.members.forEach((member, i) => {
      write((i > 0 ? ',' : '') + member.lead + member.head);
      print(member.value);
      write(member.trail);
    });
    write(node.tail + (node.kind === 'object' ? '}' : ']'));
  };
  print(root);
  return output;
}
