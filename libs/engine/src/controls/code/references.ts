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
export function referenceOf(code: Code): Reference | undefined {
  let node = code;
  while ('object' in node) node = node.object;
  return node.kind === 'variable' ? readReference(code) : undefined;
}

const readReference = memoized((code): Reference => {
  const steps: Step[] = [];
  let node = code;
  for (; 'object' in node; node = node.object) steps.unshift(stepOf(node));
  const { name } = node as CodeOf<'variable'>;
  const length = name === 'data' || name === 'ephemeral' ? 2 : 1;
  const address = [name, ...steps.slice(0, length).map(({ value }) => value)].join('.');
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
export const referencesIn = memoized((code): readonly Code[] => [...collect(code, [], new Set())]);

function collect(code: Code, loops: readonly CodeOf<'for'>[], found: Set<Code>): Set<Code> {
  const reference = referenceOf(code);
  if (reference) {
    if (!loops.some((loop) => binds(loop, rootOf(reference.address)))) found.add(code);
    for (let step = code; 'object' in step; step = step.object)
      if (step.kind === 'index') collect(step.key, loops, found);
    return found;
  }
  const inner = code.kind === 'for' ? [...loops, code] : loops;
  childrenOf(code).forEach((child, i) => collect(child, i > 0 ? inner : loops, found));
  return found;
}

const addressOf = (code: Code): string => referenceOf(code)?.address ?? '';

export const addressesIn = memoized((code): readonly string[] => [
  ...new Set(referencesIn(code).map(addressOf)),
]);

const namesIn = memoized((code): ReadonlySet<string> => new Set(addressesIn(code).map(rootOf)));

export const usesName = (code: Code, name: string): boolean => namesIn(code).has(name);
