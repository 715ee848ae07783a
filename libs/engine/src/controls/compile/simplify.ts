import { binary, call, constantOf, toCode, type Code, type CodeOf } from '../code/code';
import { oneLine } from '../code/one-line';
import { usesName } from '../code/references';
import { allOf, anyOf, asBool, guarded, not, type Formula } from './formula';

/** The formula without what goes without saying, where `guard` holds: a companion mostly repeats its resource's switch. */
export function assuming(guard: Formula, formula: Formula): Formula {
  return typeof formula === 'boolean' ? formula : simplified(formula, factsOf(toCode(guard)));
}

function factsOf(guard: Code): Code[] {
  const bare = withoutToBool(guard);
  return bare.kind === 'binary' && bare.operator === '&&' ? [bare.left, bare.right].flatMap(factsOf) : [bare];
}

/** For a place that converts by itself, such as a conditional's test. */
export function withoutToBool(code: Code): Code {
  return (code.kind === 'call' && code.name === 'tobool' && !code.expands && code.args[0]) || code;
}

function simplified(code: Code, facts: readonly Code[]): Formula {
  const line = oneLine(withoutToBool(code));
  if (facts.some((fact) => oneLine(fact) === line)) return true;
  const part = (child: Code): Formula => simplified(child, facts);
  switch (code.kind) {
    case 'literal':
      return typeof code.value === 'boolean' ? code.value : code;
    case 'unary':
      return code.operator === '!' ? not(part(code.operand)) : code;
    case 'binary':
      if (code.alternatives) return anyOf([part(code.left), part(code.right)]);
      return code.operator === '&&' ? both(part(code.left), part(code.right)) : code;
    case 'conditional': {
      const [guard, otherwise] = [part(code.condition), constantOf(code.whenFalse)];
      if (typeof otherwise !== 'boolean') return code;
      const body = simplified(code.whenTrue, [...facts, ...factsOf(code.condition)]);
      return guarded(
        withoutToBool(toCode(guard)),
        typeof body === 'boolean' ? body : asBool(body),
        otherwise,
      );
    }
    case 'call':
      return inList(code, facts);
    default:
      return code;
  }
}

function both(left: Formula, right: Formula): Formula {
  if (left === false || right === false) return false;
  if (left !== true && right !== true) return binary(withoutToBool(left), '&&', withoutToBool(right));
  const other = left === true ? right : left;
  return other === true || asBool(other);
}

/** Looks into `anytrue([...])` and `contains([...], false)`. */
function inList(code: CodeOf<'call'>, facts: readonly Code[]): Formula {
  const [list, wanted] = code.args;
  const findsFalse = code.name === 'contains' && constantOf(wanted) === false;
  if (!list || !(findsFalse || code.name === 'anytrue')) return code;
  // In a module's own list, the string "false" is not false.
  const item = (value: Code, known: readonly Code[]): Formula =>
    asBool(value) === value ? simplified(value, known) : value;
  if (list.kind === 'tuple' && findsFalse) return not(allOf(list.items.map((value) => item(value, facts))));
  if (list.kind !== 'for' || list.key) return code;
  const outer = facts.filter(
    (fact) => !usesName(fact, list.valueName) && !usesName(fact, list.keyName ?? ''),
  );
  const value = item(list.value, outer);
  if (value === true && !findsFalse && !list.condition)
    return binary(call('length', list.collection), '>', 0);
  return call(code.name, { ...list, value: toCode(value) }, ...code.args.slice(1));
}
