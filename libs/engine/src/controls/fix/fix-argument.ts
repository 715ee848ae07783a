import { EditError } from '../../errors';
import { binary, call, conditional, constantOf, NULL, toCode, type Code } from '../code/code';
import { isSameCode, oneLine } from '../code/one-line';
import { anyOf, not, type Formula } from '../compile/formula';
import type { ArgumentScope } from '../compile/scope';
import type { Condition } from '../condition';
import { clauseOn, testsOf } from './clauses';
import { edited, type GuardedEdit } from './edit-tree';
import { withEntries } from './lists';
import { choice } from './plain';

/** One block of a resource, or the resource itself, and what a control makes of it. */
export interface Site {
  readonly scope: ArgumentScope;
  /** What the control asks of this block, in the block's own terms. */
  readonly asked: Condition | undefined;
  /** The instances for which the block is to stay as it is. */
  readonly stays: Formula;
  /** The instances for which it is as the control asks already. */
  readonly met: Formula;
  compile(condition: Condition, scope: ArgumentScope): Formula;
}

/** The expression that an argument needs. Undefined where it has it. */
export function fixedArgument(
  name: string,
  written: Code,
  edits: readonly GuardedEdit[],
  site: Site,
): Code | undefined {
  const clause = clauseOn(site.asked, name);
  const keep = edits.find((edit) => edit.keep !== undefined)?.keep ?? clause ?? { path: name, set: true };
  const tests = keep ? testsOf(keep) : [];
  const keeps = (value: Code): Formula =>
    keep &&
    site.compile(keep, { ...site.scope, argument: (n) => (n === name ? value : site.scope.argument(n)) });
  // Where the control's own tests decide, a value that fails them is a violation already.
  const spared = keep === clause ? site.stays : anyOf([site.stays, site.met]);
  const active = anyOf(edits.map(({ where }) => where));

  function fixed(current: Code): Code {
    if (anyOf([spared, keeps(current)]) === true) return current;
    const lengthened = withEntries(current, edits, spared, keep === clause ? tests : [], keeps);
    if (lengthened) return lengthened;
    const value = edited(edits, current, active);
    const short = shortForm(tests, current, value, keeps);
    const [stays, changed] = short ? [[], short] : [[keeps(current)], value];
    return isSameCode(changed, current)
      ? current
      : choice(anyOf([spared, not(active), ...stays]), current, changed);
  }

  /** Whether the code complies, or has a form that `fixed` gives, perhaps inside another control's. */
  function isFixed(code: Code): boolean {
    if (isSameCode(fixed(code), code)) return true;
    if (code.kind === 'call' && code.name === 'coalesce')
      return asksForAnyValue(tests) && keeps(code.args.at(-1) ?? NULL) === true;
    const branches = code.kind === 'conditional' ? [code.whenTrue, code.whenFalse] : [];
    return (
      branches.some((branch) => isSameCode(fixed(branch), code)) ||
      (branches.length > 0 && branches.every(isFixed))
    );
  }

  if (isFixed(written)) return undefined;
  const weak = keep === clause && edits.find(({ operation }) => keeps(operation.outcome) === false);
  if (weak) throw new EditError(`${oneLine(weak.operation.outcome).slice(0, 100)} would not do as ${name}`);
  return fixed(written);
}

const asksForAnyValue = ([test, another]: readonly Condition[]): boolean =>
  !!test && !another && 'set' in test && test.set;

/** A way to keep the values that pass, without repeating the test. */
function shortForm(
  tests: readonly Condition[],
  current: Code,
  value: Code,
  keeps: (value: Code) => Formula,
): Code | undefined {
  const [test, another] = tests;
  const constant = constantOf(value);
  if (!test || another || keeps(current) === false) return undefined;
  if (asksForAnyValue(tests)) return constant ? call('coalesce', current, value) : undefined;
  if (!('is' in test) || test.is !== constant) return undefined;
  // To set an argument at all may conflict with another, as a public address does with a network interface.
  const staysUnset = constant !== true && keeps(NULL) === true;
  return staysUnset ? conditional(binary(current, '==', null), null, value) : toCode(value);
}
