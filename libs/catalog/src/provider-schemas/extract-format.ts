import type { SchemaNode } from '@forkless/engine';

export type SchemaBody = Readonly<Record<string, SchemaNode>>;

/**
 * One provider's resource types. A body is a string of space-separated `name:code` entries, and equal bodies
 * are stored once: nested blocks repeat so much that this takes AWS from megabytes to under one.
 */
export interface SchemaExtract {
  readonly version: string;
  /** Each type's index in `bodies`. */
  readonly resources: Readonly<Record<string, number>>;
  readonly bodies: readonly string[];
}

// An attribute's code ends in `!` if it is read-only, or `+` if it is required. A block's is followed by `?` if it
// may occur only once, and then by the index of its body.
const attributeCodes = { primitive: '', map: 'm', list: 'l', set: 's', object: 'o' } as const;
const blockCodes = { single: 'O', list: 'L', set: 'S', map: 'M' } as const;

function keyOf<Key extends string>(codes: Readonly<Record<Key, string>>, code: string): Key {
  const key = (Object.keys(codes) as Key[]).find((candidate) => codes[candidate] === code);
  if (key === undefined) throw new Error(`A provider schema extract holds the unknown code "${code}".`);
  return key;
}

export function encodeExtract(version: string, types: Readonly<Record<string, SchemaBody>>): SchemaExtract {
  const indexes = new Map<string, number>();
  const codeOf = (node: SchemaNode): string =>
    node.kind === 'block'
      ? `${blockCodes[node.nesting]}${node.maxItems === 1 ? '?' : ''}${indexOf(node.children)}`
      : `${attributeCodes[node.type]}${node.writable ? '' : '!'}${node.required ? '+' : ''}`;
  const indexOf = (body: SchemaBody): number => {
    const text = Object.entries(body)
      .map(([name, node]) => [name, codeOf(node)].filter(Boolean).join(':'))
      .join(' ');
    const index = indexes.get(text) ?? indexes.size;
    indexes.set(text, index);
    return index;
  };
  const resources = Object.fromEntries(Object.entries(types).map(([type, body]) => [type, indexOf(body)]));
  return { version, resources, bodies: [...indexes.keys()] };
}

/** Returns a look-up that decodes a type when it is first asked for. */
export function decodeExtract(extract: SchemaExtract): (type: string) => SchemaBody | undefined {
  const decoded = new Map<number, SchemaBody>();
  const nodeOf = (code: string): SchemaNode => {
    const [, letter = '', mark, index] = /^(\w?)([!+?])?(\d+)?$/.exec(code) ?? [];
    if (index === undefined) {
      const type = keyOf(attributeCodes, letter);
      return { kind: 'attribute', type, writable: mark !== '!', required: mark === '+' };
    }
    const children = bodyAt(Number(index));
    return { kind: 'block', nesting: keyOf(blockCodes, letter), children, ...(mark && { maxItems: 1 }) };
  };
  const bodyAt = (index: number): SchemaBody => {
    const known = decoded.get(index);
    if (known) return known;
    // No prototype: a rule's path may be any word, `constructor` too.
    const body = Object.create(null) as Record<string, SchemaNode>;
    for (const entry of extract.bodies[index]?.match(/\S+/g) ?? []) {
      const [name = '', code = ''] = entry.split(':');
      body[name] = nodeOf(code);
    }
    decoded.set(index, body);
    return body;
  };
  return (type) => {
    const index = extract.resources[type];
    return typeof index === 'number' ? bodyAt(index) : undefined;
  };
}
