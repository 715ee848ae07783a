import type { Literal } from '@forkless/hcl';

type Of<Kind extends string, Fields> = Readonly<{ kind: Kind } & Fields>;

export interface Item {
  readonly key: Code;
  readonly value: Code;
}

export interface Loop {
  readonly keyName?: string | undefined;
  readonly valueName: string;
  readonly collection: Code;
  /** With a key the loop makes an object; `grouped` collects the values of equal keys. */
  readonly key?: Code | undefined;
  readonly grouped?: boolean;
  readonly value: Code;
  readonly condition?: Code | undefined;
}

/** An HCL expression that belongs to no file. Nodes never change, so they can be shared. */
export type Code =
  /** `spelling` keeps a number that a double cannot hold. One with a `label` is written as a local of that name. */
  | Of<'literal', { value: Literal; spelling?: string; label?: string | undefined }>
  | Of<'template', { parts: readonly (string | Code)[] }>
  | Of<'variable', { name: string }>
  | Of<'attr', { object: Code; name: string }>
  | Of<'index', { object: Code; key: Code }>
  | Of<'splat', { object: Code }>
  /** Ends a splat, so that the next step takes from the whole list. The printer adds all other parentheses. */
  | Of<'parens', { inner: Code }>
  | Of<'call', { name: string; args: readonly Code[]; expands?: boolean }>
  | Of<'tuple', { items: readonly Code[] }>
  | Of<'object', { items: readonly Item[] }>
  | Of<'for', Loop>
  | Of<'unary', { operator: string; operand: Code }>
  /** `alternatives` marks an `||` of ours, whose sides are both safe to evaluate. */
  | Of<'binary', { operator: string; left: Code; right: Code; alternatives?: boolean }>
  | Of<'conditional', { condition: Code; whenTrue: Code; whenFalse: Code }>;

export type CodeOf<Kind extends Code['kind']> = Extract<Code, { kind: Kind }>;

/** What the builders take: a string here is text, never code. */
export type Operand = Code | Literal;

export function toCode(value: Operand): Code {
  return typeof value === 'object' && value !== null ? value : { kind: 'literal', value };
}

export const NULL = toCode(null);

export const variable = (name: string): Code => ({ kind: 'variable', name });

export const attr = (object: Code, name: string): Code => ({ kind: 'attr', object: closed(object), name });

export function index(object: Code, key: Operand): Code {
  return { kind: 'index', object: closed(object), key: toCode(key) };
}

/** A reference from its names, such as `each.key`. */
export function named(path: string): Code {
  const [root = '', ...names] = path.split('.');
  return names.reduce(attr, variable(root));
}

export const call = (name: string, ...args: Operand[]): Code => ({
  kind: 'call',
  name,
  args: args.map(toCode),
});

export const tuple = (items: readonly Operand[]): Code => ({ kind: 'tuple', items: items.map(toCode) });

export function object(entries: readonly (readonly [key: Operand, value: Operand])[]): Code {
  return {
    kind: 'object',
    items: entries.map(([key, value]) => ({ key: toCode(key), value: toCode(value) })),
  };
}

export const loop = (fields: Loop): Code => ({ kind: 'for', ...fields });

export function binary(left: Operand, operator: string, right: Operand): Code {
  return { kind: 'binary', operator, left: toCode(left), right: toCode(right) };
}

export function conditional(condition: Code, whenTrue: Operand, whenFalse: Operand): Code {
  return { kind: 'conditional', condition, whenTrue: toCode(whenTrue), whenFalse: toCode(whenFalse) };
}

export const negation = (operand: Code): Code => ({ kind: 'unary', operator: '!', operand });

/** The code, such that a step after it takes from its value rather than joining a splat in it. */
export function closed(code: Code): Code {
  for (let step = code; 'object' in step; step = step.object) {
    if (step.kind === 'splat') return { kind: 'parens', inner: code };
  }
  return code;
}

/** The value of a constant string, number, bool or null; undefined for anything else. */
export function constantOf(code: Code | undefined): Literal | undefined {
  return code?.kind === 'literal' ? code.value : undefined;
}

/** An object's value for a key that the code spells out. */
export function itemNamed({ items }: CodeOf<'object'>, name: string): Code | undefined {
  return items.findLast(({ key }) => constantOf(key) === name)?.value;
}
