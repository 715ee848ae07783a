import { binary, call, constantOf, NULL, toCode, tuple, variable, type Code } from '../code/code';
import { evaluate } from '../code/evaluate';
import { isPrimitive } from '../code/functions';
import { oneLine } from '../code/one-line';
import { walkCode } from '../code/traverse';
import type { Scalar, Test } from '../condition';
import { allOf, anyOf, itemsOf, not, settled, type Formula } from './formula';
import { collect, type ArgumentScope } from './scope';
import { quantify } from './wrappers';

/** A test on the argument `name` of one scope. */
export function testFormula(test: Test, scope: ArgumentScope, name: string): Formula {
  const code = scope.argument(name) ?? NULL;
  if ('is' in test) return isFormula(code, test.is, test.default);
  if ('in' in test) return settled(call('contains', tuple(test.in), text(code, test.default)));
  if ('matches' in test) return matches(text(code, test.default), test.matches);
  if ('at_least' in test) return settled(binary(number(code, test.default), '>=', test.at_least));
  if ('set' in test) return test.set ? isSet(code) : not(isSet(code));
  if ('includes' in test) return someItem(code, (item) => settled(binary(item, '==', test.includes)));
  if ('includes_match' in test) return someItem(code, (item) => matches(text(item), test.includes_match));
  if ('mentions' in test) return mentions(code, test.mentions);
  if ('min_items' in test) return hasItems(scope, name, test.min_items);
  const [from, to, port] = [number(code), number(scope.argument(test.to) ?? NULL), variable('covered')];
  const isCovered = binary(binary(from, '<=', port), '&&', binary(port, '<=', to));
  return quantify([{ name: 'covered', over: tuple(test.covers) }], false, isCovered);
}

// `coalesce` treats null and "" as the provider does, and brings "true" and true to one type.
function text(code: Code, fallback: Scalar = 'unset'): Code {
  return call('coalesce', code, String(fallback));
}

function number(code: Code, fallback: Scalar = 0): Code {
  return call('coalesce', code, fallback);
}

function isFormula(code: Code, wanted: Scalar, fallback: Scalar | undefined): Formula {
  if (typeof wanted === 'string') return settled(binary(text(code, fallback), '==', wanted));
  if (typeof wanted === 'number')
    return settled(binary(call('tonumber', number(code, fallback)), '==', wanted));
  const truth = settled(call('tobool', call('coalesce', code, fallback ?? false)));
  return wanted ? truth : not(truth);
}

function isSet(code: Code): Formula {
  return settled(binary(binary(code, '!=', null), '&&', binary(code, '!=', '')));
}

/** Patterns are RE2. The catalog's use nothing that JavaScript reads otherwise, but for a leading `(?i)`. */
function matches(code: Code, pattern: string): Formula {
  const value = evaluate(code);
  if (!isPrimitive(value)) return call('can', call('regex', pattern, code));
  return new RegExp(pattern.replace('(?i)', ''), pattern.startsWith('(?i)') ? 'i' : '').test(String(value));
}

function someItem(code: Code, holds: (item: Code) => Formula): Formula {
  if (code.kind === 'tuple') return anyOf(code.items.map((item) => someItem(item, holds)));
  if (code.kind === 'object' || constantOf(code) === null) return false;
  if (code.kind === 'literal') return holds(code);
  return quantify([{ name: 'entry', over: itemsOf(code) }], false, holds(variable('entry')));
}

function hasItems(scope: ArgumentScope, name: string, least: number): Formula {
  const code = scope.argument(name) ?? collect(scope.nested(name), () => toCode(true)) ?? tuple([]);
  return settled(binary(call('length', itemsOf(code)), '>=', least));
}

/** Whether the value, as JSON, holds the word. What the code spells out is seen even beside unknown values. */
function mentions(code: Code, word: string): Formula {
  const spelled = oneLine(code).toLowerCase().includes(word.toLowerCase());
  const kinds = new Set<string>();
  walkCode(code, (node) => kinds.add(node.kind));
  const isPlain = (...others: string[]): boolean => others.every((kind) => !kinds.has(kind));
  const alwaysThere = isPlain('conditional', 'for', 'call', 'index');
  const fixed = isPlain('variable', 'call');
  return allOf([
    spelled || !fixed,
    (spelled && alwaysThere) || call('can', call('regex', `(?i)${word}`, call('jsonencode', code))),
  ]);
}
