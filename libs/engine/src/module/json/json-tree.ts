export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** JSON with all its spacing, so that printing gives back the same bytes. */
export type JsonNode = JsonScalar | JsonContainer;

export interface JsonDocument {
  /** The byte order mark and the space before the root. */
  readonly before: string;
  readonly root: JsonNode;
  readonly after: string;
}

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
  trail: string;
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
