import {
  objectKey,
  parseExpression,
  references,
  type Expression,
  type Range,
  type Reference,
  type Step,
} from '@forkless/hcl';

/** An HCL expression on one line. */
export type Code = string;

export function cut(code: Code, { start, end }: Range): Code {
  return code.slice(start, end);
}

export function unwrapped(expression: Expression): Expression {
  if (expression.kind === 'parens') return unwrapped(expression.inner);
  const [only, second] = expression.kind === 'template' ? expression.parts : [];
  return only?.kind === 'interpolation' && !second ? unwrapped(only.inner) : expression;
}

/** The code's tree, less the parentheses or `"${...}"` around all of it. */
export function treeOf(code: Code): Expression {
  return unwrapped(parseExpression(code));
}

/** The code, parenthesised if an operator beside it would split it. */
export function operand(code: Code): Code {
  const { kind } = parseExpression(code);
  return kind === 'binary' || kind === 'conditional' ? `(${code})` : code;
}

export function referencesIn(code: Code): Reference[] {
  return references(parseExpression(code));
}

export function usesName(code: Code, name: string): boolean {
  return referencesIn(code).some(({ steps }) => steps[0]?.value === name);
}

/** What a reference names (`var.a`, `aws_vpc.b`, `data.c.d`), and the steps that follow. */
export function splitAddress(steps: readonly Step[]): { address: string; rest: readonly Step[] } {
  const root = steps[0]?.value;
  const length = root === 'data' || root === 'ephemeral' ? 3 : 2;
  const address = steps
    .slice(0, length)
    .map(({ value }) => value)
    .join('.');
  return { address, rest: steps.slice(length) };
}

/** What the steps take from objects that the code spells out; undefined where it does not. */
export function memberAt(code: Code, [step, ...rest]: readonly Step[]): Code | undefined {
  if (!step) return code;
  const tree = treeOf(code);
  if (tree.kind !== 'object' || step.value === undefined) return undefined;
  const item = tree.items.findLast((entry) => objectKey(entry) === step.value);
  return item && memberAt(cut(code, item.value), rest);
}

export function addressesIn(code: Code): string[] {
  return referencesIn(code).map(({ steps }) => splitAddress(steps).address);
}
