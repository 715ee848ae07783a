import { binary, call, constantOf, named, toCode, variable, type Code } from '../code/code';
import { usesName } from '../code/references';
import { not, type Formula } from './formula';
import type { ArgumentScope } from './scope';
import { withoutToBool } from './simplify';
import { iteration, quantify, type Wrapper } from './wrappers';

type Block = Pick<ArgumentScope, 'argument'>;

/** The switch of a `count` that is `SWITCH ? 1 : 0`, as most are, or the other way round. */
export function switchOf(count: Code): Code | undefined {
  if (count.kind !== 'conditional') return undefined;
  const [yes, no] = [constantOf(count.whenTrue), constantOf(count.whenFalse)];
  if (yes === 1 && no === 0) return count.condition;
  return yes === 0 && no === 1 ? withoutToBool(toCode(not(count.condition))) : undefined;
}

/** The expression that names a block's own instance, or undefined where it has one at most. */
export function instanceKey(block: Block): Code | undefined {
  if (block.argument('for_each')) return named('each.key');
  const count = block.argument('count');
  return !count || constantOf(count) === 1 || switchOf(count) ? undefined : named('count.index');
}

/** A block's instances, from its `count` or `for_each`: referring to the block itself could make a cycle. */
export function instanceWrappers(block: Block, bindsCount: boolean): Wrapper[] {
  const [forEach, count] = [block.argument('for_each'), block.argument('count')];
  if (forEach) return iteration('each', forEach);
  if (!count) return [];
  if (!bindsCount) return [{ guard: switchOf(count) ?? binary(count, '>', 0) }];
  return [{ name: 'count', over: call('range', count), holds: 'index' }];
}

/** Whether the condition, written as in the block itself, holds for each of its instances. */
export function forEveryInstance(block: Block, condition: Formula): Formula {
  return quantify(instanceWrappers(block, usesName(toCode(condition), 'count')), true, condition);
}

/** What holds wherever the block has an instance. */
export function hasInstances(block: Block): Formula {
  return quantify(instanceWrappers(block, false), false, true);
}

/** Narrows a block's instances to the one whose `key` is `wanted`, an expression from outside their loop. */
export function keyedWrappers(instances: readonly Wrapper[], key: Code, wanted: Code): Wrapper[] {
  // The loop hides the outer `each` or `count`, so `wanted` comes in under another name.
  const guard = binary(call('tostring', key), '==', variable('own_key'));
  return [{ name: 'own_key', is: call('tostring', wanted) }, ...instances, { guard }];
}
