import { literalValue } from '@forkless/hcl';
import { cut, operand, treeOf, type Code } from '../code/code';
import { iteration, type Wrapper } from './formula';
import type { ArgumentScope } from './scope';

/** The switch of a `count` that is `SWITCH ? 1 : 0`, as most are. */
function switchOf(count: Code): Code | undefined {
  const tree = treeOf(count);
  const isSwitch =
    tree.kind === 'conditional' && literalValue(tree.whenTrue) === 1 && literalValue(tree.whenFalse) === 0;
  return isSwitch ? cut(count, tree.condition) : undefined;
}

/** The expression that names a block's own instance, or undefined where it has one at most. */
export function instanceKey(block: Pick<ArgumentScope, 'argument'>): Code | undefined {
  if (block.argument('for_each') !== undefined) return 'each.key';
  const count = block.argument('count');
  return count === undefined || count === '1' || switchOf(count) !== undefined ? undefined : 'count.index';
}

/** A block's instances, from its `count` or `for_each`: referring to the block itself could make a cycle. */
export function instanceWrappers(block: Pick<ArgumentScope, 'argument'>, bindsCount: boolean): Wrapper[] {
  const [forEach, count] = [block.argument('for_each'), block.argument('count')];
  if (forEach !== undefined) return [iteration('each', forEach)];
  if (count === undefined) return [];
  if (!bindsCount) return [{ guard: switchOf(count) ?? `${operand(count)} > 0` }];
  return [{ name: 'count', over: `[for i in range(${count}) : { index = i }]`, sized: `range(${count})` }];
}

/** Narrows a block's instances to the one whose `key` is `wanted`, an expression from outside their loop. */
export function keyedWrappers(instances: readonly Wrapper[], key: Code, wanted: Code): Wrapper[] {
  // The loop hides the outer `each` or `count`, so `wanted` is bound to another name first.
  const over = `[tostring(${wanted})]`;
  return [{ name: 'own_key', over, sized: over }, ...instances, { guard: `tostring(${key}) == own_key` }];
}
