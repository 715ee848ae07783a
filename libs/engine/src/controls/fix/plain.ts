import { binary, conditional, constantOf, negation, toCode, type Code } from '../code/code';
import { isSameCode } from '../code/one-line';
import { allOf, anyOf, not, type Formula } from '../compile/formula';

/**
 * A formula as a person would write it into an argument. A check avoids `&&` so that an unknown part hides no
 * violation, whereas an argument may as well wait for that part.
 */
export function plain(formula: Formula): Formula {
  if (typeof formula === 'boolean') return formula;
  if (isOperator(formula, '||')) return either(operandsOf(formula, '||').map(plain));
  if (formula.kind === 'unary' && formula.operator === '!') return opposite(formula.operand);
  const parts = falseAmong(formula);
  return parts ? either(parts.map(opposite)) : formula;
}

const isOperator = (code: Code, operator: string) => code.kind === 'binary' && code.operator === operator;

const operandsOf = (code: Code, operator: string): Code[] =>
  code.kind === 'binary' && code.operator === operator
    ? [...operandsOf(code.left, operator), code.right]
    : [code];

/** The parts of `contains([a, b], false)`, where they are what `allOf` would have put there. */
function falseAmong(code: Code): readonly Code[] | undefined {
  const [list, wanted] = code.kind === 'call' && code.name === 'contains' ? code.args : [];
  return list?.kind === 'tuple' && constantOf(wanted) === false && list.items.every(isPlainBool)
    ? list.items
    : undefined;
}

const isPlainBool = (code: Code): boolean => not(negation(code)) === code;

function either(parts: readonly Formula[]): Formula {
  const isCovered = (part: Formula) =>
    typeof part !== 'boolean' && parts.some((other) => isSameCode(toCode(other), toCode(opposite(part))));
  return parts.some(isCovered) || anyOf(parts);
}

function both(parts: readonly Formula[]): Formula {
  const codes = parts.filter((part) => typeof part !== 'boolean').flatMap((code) => operandsOf(code, '&&'));
  return codes.length < 2 || parts.includes(false)
    ? allOf(parts)
    : codes.reduce((a, b) => binary(a, '&&', b));
}

const isComparison = (code: Code): boolean => isOperator(code, '==') || isOperator(code, '!=');

function opposite(code: Code): Formula {
  const parts = falseAmong(code);
  if (parts) return both(parts.map(plain));
  if (code.kind === 'unary' && code.operator === '!') return plain(not(code));
  if (code.kind === 'call' && code.name === 'tobool' && code.args[0]) return negation(code.args[0]);
  if (code.kind !== 'binary') return not(code);
  const { left, operator, right } = code;
  if (operator === '>=') return binary(left, '<', right);
  const asksIfEmpty = constantOf(right) === 0 && left.kind === 'call' && left.name === 'length';
  if (asksIfEmpty && ['>', '=='].includes(operator)) return binary(left, operator === '>' ? '==' : '>', 0);
  if (operator === '||') return both(operandsOf(code, '||').map(opposite));
  return operator === '&&' && [left, right].every(isComparison) ? anyOf([not(left), not(right)]) : not(code);
}

/** The sides of the formula's `||`. */
export const casesOf = (formula: Formula): Code[] => operandsOf(toCode(plain(formula)), '||');

function negations(code: Code): number {
  if (code.kind !== 'binary') return Number(code.kind === 'unary');
  const excludesValue = code.operator === '!=' && Boolean(constantOf(code.right));
  return negations(code.left) + negations(code.right) + Number(excludesValue);
}

/** One value or the other, asking whichever way round takes fewer negations. */
export function choice(formula: Formula, whenTrue: Code, whenFalse: Code): Code {
  const condition = plain(formula);
  if (typeof condition === 'boolean') return condition ? whenTrue : whenFalse;
  const reversed = toCode(plain(not(formula)));
  return negations(reversed) < negations(condition)
    ? conditional(reversed, whenFalse, whenTrue)
    : conditional(condition, whenTrue, whenFalse);
}
