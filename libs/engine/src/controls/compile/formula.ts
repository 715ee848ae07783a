import { binary, call, conditional, loop, negation, tuple, variable, type Code } from '../code/code';
import { evaluate } from '../code/evaluate';
import { oneLine } from '../code/one-line';

/** A condition: settled already, or HCL for the plan to settle. */
export type Formula = boolean | Code;

export function settled(code: Code): Formula {
  const value = evaluate(code);
  return typeof value === 'boolean' ? value : code;
}

const OPPOSITES = new Map([
  ['==', '!='],
  ['!=', '=='],
]);

export function not(formula: Formula): Formula {
  if (typeof formula === 'boolean') return !formula;
  if (formula.kind === 'unary' && formula.operator === '!') return asBool(formula.operand);
  const opposite = formula.kind === 'binary' && OPPOSITES.get(formula.operator);
  return opposite ? { ...formula, operator: opposite } : negation(formula);
}

const BOOL_FUNCTIONS = new Set(['alltrue', 'anytrue', 'can', 'contains', 'tobool']);

/** A module may switch on the string "false", which `contains` does not take for false. */
export function asBool(code: Code): Code {
  return isBool(code) ? code : call('tobool', code);
}

function isBool(code: Code): boolean {
  if (code.kind === 'conditional') return isBool(code.whenTrue) && isBool(code.whenFalse);
  if (code.kind === 'literal') return typeof code.value === 'boolean';
  return 'operator' in code || (code.kind === 'call' && BOOL_FUNCTIONS.has(code.name));
}

// `&&` and `alltrue` give unknown when an earlier part is, which would put a known violation off until apply.
export const noneFalse = (answers: Code): Code => negation(call('contains', answers, false));

export function allOf(formulas: readonly Formula[]): Formula {
  return combine(formulas.flatMap(conjuncts), false, (parts) => noneFalse(tuple(parts)));
}

export function anyOf(formulas: readonly Formula[]): Formula {
  return combine(formulas.flatMap(disjuncts), true, (parts) =>
    parts.reduce((left, right) => ({ kind: 'binary', operator: '||', left, right, alternatives: true })),
  );
}

function conjuncts(formula: Formula): readonly Formula[] {
  const inner = typeof formula !== 'boolean' && formula.kind === 'unary' && formula.operand;
  if (!inner || inner.kind !== 'call' || inner.name !== 'contains') return [formula];
  const [list, wanted] = inner.args;
  return list?.kind === 'tuple' && wanted && oneLine(wanted) === 'false' ? list.items : [formula];
}

function disjuncts(formula: Formula): readonly Formula[] {
  const isOurs = typeof formula !== 'boolean' && formula.kind === 'binary' && formula.alternatives;
  return isOurs ? [formula.left, formula.right].flatMap(disjuncts) : [formula];
}

function combine(formulas: readonly Formula[], decisive: boolean, join: (parts: Code[]) => Code): Formula {
  if (formulas.includes(decisive)) return decisive;
  const codes = formulas.filter((formula) => typeof formula !== 'boolean');
  const parts = [...new Map(codes.map((code) => [oneLine(code), code])).values()];
  return parts.length > 1 ? join(parts) : (parts[0] ?? !decisive);
}

/**
 * `body` where the guard holds, and `otherwise` where it does not. Older clients evaluate both sides of `&&`:
 * only a conditional keeps quiet about the side not taken.
 */
export function guarded(guard: Code, body: Formula, otherwise: boolean): Formula {
  const condition = settled(guard);
  if (body === otherwise) return otherwise;
  if (typeof condition === 'boolean') return condition ? body : otherwise;
  if (typeof body === 'boolean') return body ? asBool(condition) : not(condition);
  return conditional(condition, body, otherwise);
}

/** A list of the value's items: none for null, and one for what is no collection. */
export function itemsOf(code: Code): Code {
  const v = variable('v');
  return call(
    'flatten',
    loop({ valueName: 'v', collection: tuple([code]), value: v, condition: binary(v, '!=', null) }),
  );
}
