import { closed, constantOf, itemNamed, type Code, type CodeOf } from './code';
import { childrenOf, memoized } from './traverse';

/** One step of a reference. */
export interface Step {
  readonly node: CodeOf<'attr' | 'index' | 'splat'>;
  /** The name or constant key; undefined for a splat or a computed key. */
  readonly value: string | number | undefined;
}

export interface Reference {
  /** What it names: `var.a`, `TYPE.b`, `data.c.d`, `each.value`. */
  readonly address: string;
  readonly rest: readonly Step[];
}

const stepOf = (node: Step['node']): Step => {
  const value = node.kind === 'attr' ? node.name : node.kind === 'index' ? constantOf(node.key) : undefined;
  return { node, value: typeof value === 'string' || typeof value === 'number' ? value : undefined };
};

/** The code as a reference such as `var.a.b[0]`; undefined for any other code. */
export const referenceOf = memoized((code): Reference | undefined => {
  const steps: Step[] = [];
  let node = code;
  for (; 'object' in node; node = node.object) steps.unshift(stepOf(node));
  if (node.kind !== 'variable') return undefined;
  const length = node.name === 'data' || node.name === 'ephemeral' ? 2 : 1;
  const address = [node.name, ...steps.slice(0, length).map(({ value }) => value)].join('.');
  return { address, rest: steps.slice(length) };
});

export const rootOf = (address: string): string => address.split('.', 1)[0] ?? '';

/** The code with these steps after it. */
export function withSteps(code: Code, steps: readonly Step[]): Code {
  return steps.reduce<Code>(
    (object, { node }, i) => ({ ...node, object: i === 0 ? closed(object) : object }),
    code,
  );
}

/** What the steps take from objects that the code spells out; undefined where it does not. */
export function memberAt(code: Code | undefined, [step, ...rest]: readonly Step[]): Code | undefined {
  if (!step) return code;
  if (code?.kind !== 'object' || step.value === undefined) return undefined;
  return memberAt(itemNamed(code, String(step.value)), rest);
}

const binds = ({ keyName, valueName }: CodeOf<'for'>, name: string): boolean =>
  name === keyName || name === valueName;

/** Every reference that starts at a name which no `for` in the code binds. */
export const referencesIn = memoized((code): readonly Code[] => {
  const reference = referenceOf(code);
  if (reference) {
    const keys: Code[] = [];
    for (let step = code; 'object' in step; step = step.object)
      if (step.kind === 'index') keys.push(step.key);
    return [code, ...keys.flatMap(referencesIn)];
  }
  const inside = childrenOf(code).flatMap((child, i) =>
    code.kind === 'for' && i > 0
      ? referencesIn(child).filter((found) => !binds(code, rootOf(addressOf(found))))
      : referencesIn(child),
  );
  return [...new Set(inside)];
});

const addressOf = (code: Code): string => referenceOf(code)?.address ?? '';

export const addressesIn = memoized((code): readonly string[] => [
  ...new Set(referencesIn(code).map(addressOf)),
]);

const namesIn = memoized((code): ReadonlySet<string> => new Set(addressesIn(code).map(rootOf)));

export const usesName = (code: Code, name: string): boolean => namesIn(code).has(name);
