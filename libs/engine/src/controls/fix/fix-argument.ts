import { EditError } from '../../errors';
import { binary, call, conditional, constantOf, NULL, toCode, type Code } from '../code/code';
import { isSameCode, oneLine } from '../code/one-line';
import { anyOf, type Formula } from '../compile/formula';
import type { ArgumentScope } from '../compile/scope';
import type { Condition } from '../condition';
import { clauseOn } from './clauses';
import { edited, type GuardedEdit } from './edit-tree';
import { ANYTHING } from './operations';

/** One block of a resource, or the resource itself, and what a control makes of it. */
export interface Site {
  readonly scope: ArgumentScope;
  /** What the control asks of this block, in the block's own terms. */
  readonly asked: Condition | undefined;
  /** The instances for which the block is to stay as it is. */
  readonly stays: Formula;
  /** The instances that meet the control as the code stands. */
  readonly met: Formula;
  compile(condition: Condition, scope: ArgumentScope): Formula;
}

/** The expression that an argument needs. Undefined where it has it. */
export function fixedArgument(name: string, edits: readonly GuardedEdit[], site: Site): Code | undefined {
  const clause = clauseOn(site.asked, name);
  const own = edits.find((edit) => edit.keep !== undefined)?.keep;
  const keep = own ?? clause ?? { path: name, set: true };
  const tests = keep ? singleTest(keep) : undefined;
  const keeps = (value: Code): Formula =>
    keep && site.compile(keep, { ...site.scope, argument: (n) => (n === name ? value : site.scope.argument(n)) });
  // Where the control's own tests decide, a value that fails them is a violation already.
  const spared = keep === clause ? site.stays : anyOf([site.stays, site.met]);

  function fixed(current: Code): Code {
    const stays = anyOf([spared, keeps(current)]);
    const value = edited(edits, current);
    if (stays === true || isSameCode(value, current)) return current;
    const short = tests && shortForm(tests, current, edits, keeps(NULL) === true);
    const [condition, otherwise] = short && stays !== false ? [spared, short] : [stays, value];
    return condition === false ? otherwise : conditional(toCode(condition), current, otherwise);
  }

  /** Whether the code complies, or has a form that `fixed` gives, perhaps inside another control's. */
  function isFixed(code: Code): boolean {
    if (fixed(code) === code) return true;
    if (code.kind === 'call' && code.name === 'coalesce')
      return !!tests && 'set' in tests && tests.set && keeps(code.args.at(-1) ?? NULL) === true;
    if (code.kind !== 'conditional' || !isFixed(code.whenFalse)) return false;
    const stays = [spared, anyOf([spared, keeps(code.whenTrue)])];
    return stays.some((each) => isSameCode(toCode(each), code.condition)) || isFixed(code.whenTrue);
  }

  const current = site.scope.argument(name) ?? NULL;
  if (isFixed(current)) return undefined;
  const weak = keep === clause && edits.find(({ operation }) => keeps(operation.outcome) === false);
  if (weak) throw new EditError(`${oneLine(weak.operation.outcome).slice(0, 100)} would not do as ${name}`);
  return fixed(current);
}

function singleTest(condition: Condition): Condition {
  const parts = 'all' in condition ? condition.all : 'any' in condition ? condition.any : [];
  return parts[0] && parts.length === 1 ? singleTest(parts[0]) : condition;
}

/** A way to keep the values that pass, without repeating the test. */
function shortForm(
  test: Condition,
  current: Code,
  edits: readonly GuardedEdit[],
  unsetPasses: boolean,
): Code | undefined {
  const outcomes = edits.map(({ operation }) => operation.outcome);
  const [first] = outcomes;
  const value = outcomes.length === 1 ? constantOf(first) : undefined;
  const writing = (apply: Code): Code =>
    edited(
      edits.map((edit) => ({ ...edit, operation: { ...edit.operation, apply: () => apply } })),
      current,
    );
  if ('is' in test && value === test.is) {
    // To set an argument at all may conflict with another, as a public address does with a network interface.
    const staysUnset = unsetPasses && value !== true;
    return writing(staysUnset ? conditional(binary(current, '==', null), null, value) : toCode(value));
  }
  if ('set' in test && test.set && value) return writing(call('coalesce', current, value));
  const onlyAdds =
    'includes' in test &&
    outcomes.every((list) => list.kind === 'tuple' && list.items.length === 2 && list.items[1] === ANYTHING);
  return onlyAdds ? edited(edits, current) : undefined;
}
