import { constantOf, type Code } from '../code/code';
import { referenceOf, type Reference } from '../code/references';
import { childrenOf } from '../code/traverse';
import type { ModuleView } from '../module-view';

/** A variable that an expression depends on. */
export interface Input {
  /** The variable's name, then the keys within it; `*` is any item. */
  readonly path: readonly string[];
  /** It only chooses between values, as a condition does. */
  readonly gate: boolean;
}

interface Place {
  /** What is taken from the expression's value. */
  readonly keys: readonly string[];
  readonly gate: boolean;
  readonly bound: ReadonlyMap<string, { readonly collection: Code; readonly at: Place }>;
}

/** Functions whose result has the shape of their arguments. */
const SHAPE_KEEPING = new Set([
  'try',
  'coalesce',
  'coalescelist',
  'merge',
  'concat',
  'toset',
  'tolist',
  'tomap',
  'compact',
  'distinct',
]);
/** A key that stands for a collection's size, which nothing inside its objects changes. */
const SIZE = '#';
/** The trace only words a message, so it may stop early on a module that would make it explode. */
const MAX_STEPS = 20_000;

const withKeys = ({ gate, bound }: Place, keys: readonly string[]): Place => ({ keys, gate, bound });
const below = (at: Place, key: string): Place => withKeys(at, [key, ...at.keys]);
const itemOf = (at: Place): Place => (at.keys[0] === SIZE ? at : withKeys(at, at.keys.slice(1)));
const gateOf = ({ bound }: Place): Place => ({ keys: [], gate: true, bound });

/** Follows `code`, written in the block `owner`, back to the module's variables. */
export function traceInputs(
  code: Code,
  owner: string,
  module: ModuleView,
  from: Input = { path: [], gate: false },
): Input[] {
  const found: Input[] = [];
  const following = new Set<string>();
  const taken = new Map<Code, Set<string>>();
  let steps = 0;

  /** Traces a local or a collection once for each way it is read: modules name one many times over. */
  function traceOnce(source: Code, at: Place): void {
    const ways = taken.get(source) ?? new Set();
    const way = `${at.gate} ${at.keys.join('.')}`;
    if (ways.has(way)) return;
    taken.set(source, ways.add(way));
    trace(source, at);
  }

  function trace(node: Code, at: Place): void {
    if (++steps > MAX_STEPS) return;
    if (node.kind === 'literal') return;
    const whole = at.keys.length === 0 ? at : withKeys(at, []);
    const reference = referenceOf(node);
    if (reference) {
      traceReference(reference, at);
      // In `var.table[var.choice]`, the choice is what a caller sets.
      for (let step: Code = node; 'object' in step; step = step.object)
        if (step.kind === 'index') trace(step.key, whole);
      return;
    }
    switch (node.kind) {
      case 'attr':
        return trace(node.object, below(at, node.name));
      case 'index':
        return trace(node.object, below(at, keyName(constantOf(node.key))));
      case 'tuple':
        return node.items.forEach((value) => trace(value, itemOf(at)));
      case 'object': {
        const [key = '*', ...keys] = at.keys;
        const items = node.items.filter((entry) => key === '*' || (constantOf(entry.key) ?? key) === key);
        return items.forEach(({ value }) => trace(value, withKeys(at, keys)));
      }
      case 'conditional':
        trace(node.whenTrue, at);
        trace(node.whenFalse, at);
        return trace(node.condition, gateOf(at));
      case 'binary':
      case 'unary': {
        const isLogic = ['&&', '||', '!'].includes(node.operator);
        const sides = node.kind === 'binary' ? [node.left, node.right] : [node.operand];
        return sides.forEach((side) => trace(side, isLogic && referenceOf(side) ? gateOf(at) : whole));
      }
      case 'for': {
        const bound = new Map(at.bound).set(node.valueName, { collection: node.collection, at });
        trace(node.value, { ...itemOf(at), bound });
        if (node.condition) trace(node.condition, { ...gateOf(at), bound });
        return trace(node.collection, { ...gateOf(at), keys: [SIZE] });
      }
      case 'call': {
        const [first, key, fallback] = node.args;
        if (node.name === 'lookup' && first && key) {
          trace(first, below(at, keyName(constantOf(key))));
          return fallback && trace(fallback, at);
        }
        if (node.name === 'length' && first) return trace(first, withKeys(at, [SIZE]));
        // `flatten([x])` is how modules accept one item or many.
        if (node.name === 'flatten' && first) return trace(first, at);
        return node.args.forEach((arg) => trace(arg, SHAPE_KEEPING.has(node.name) ? at : whole));
      }
      default:
        return childrenOf(node).forEach((child) => trace(child, node.kind === 'parens' ? at : whole));
    }
  }

  function traceReference({ address, rest }: Reference, at: Place): void {
    const [root = '', name] = address.split('.', 2);
    const tail = rest.map(({ value }) => keyName(value));
    const keys = [...tail, ...at.keys];
    const binding = at.bound.get(root);
    if (binding) {
      const within = name === undefined ? keys : [/^\d*$/.test(name) ? '*' : name, ...keys];
      return traceOnce(binding.collection, { ...binding.at, gate: at.gate, keys: ['*', ...within] });
    }
    if (root === 'var')
      return void found.push({ path: [name ?? '', ...keys.filter((key) => key !== SIZE)], gate: at.gate });
    if (address === 'each.value')
      return follow(address, module.scope(owner)?.argument('for_each'), ['*', ...keys], at.gate);
    if (root === 'local') return follow(address, module.local(address), keys, at.gate);
    // Of another block, only what decides that it exists.
    const block = module.scope(address);
    follow(
      address,
      block?.argument('count') ?? block?.argument('for_each') ?? block?.argument('create'),
      [],
      true,
    );
  }

  function follow(address: string, source: Code | undefined, keys: readonly string[], gate: boolean): void {
    if (source === undefined || following.has(address)) return;
    following.add(address);
    traceOnce(source, { keys, gate, bound: new Map() });
    following.delete(address);
  }

  follow('', code, from.path.slice(1), from.gate);
  return found;
}

function keyName(value: unknown): string {
  return typeof value === 'string' ? value : '*';
}
