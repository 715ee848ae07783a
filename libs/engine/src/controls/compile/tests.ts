import { literalValue, quote, toLiteral, walk } from '@forkless/hcl';
import { cut, operand, treeOf, type Code } from '../code/code';
import { evaluate } from '../code/evaluate';
import { isPrimitive } from '../code/functions';
import type { Scalar, Test } from '../condition';
import { allOf, anyOf, itemsOf, not, settled, type Formula } from './formula';
import { collect, type ArgumentScope } from './scope';

/** A test on the argument `name` of one scope. */
export function testFormula(test: Test, scope: ArgumentScope, name: string): Formula {
  const code = scope.argument(name) ?? 'null';
  if ('is' in test) return isFormula(code, test.is, test.default);
  if ('in' in test) return settled(`contains(${toLiteral(test.in)}, ${text(code, test.default)})`);
  if ('matches' in test) return matches(text(code, test.default), test.matches);
  if ('at_least' in test) return settled(`${number(code, test.default)} >= ${test.at_least}`);
  if ('set' in test) return test.set ? isSet(code) : not(isSet(code));
  if ('includes' in test)
    return someItem(code, (item) => settled(`${operand(item)} == ${quote(test.includes)}`));
  if ('includes_match' in test) return someItem(code, (item) => matches(text(item), test.includes_match));
  if ('mentions' in test) return mentions(code, test.mentions);
  if ('min_items' in test) return hasItems(scope, name, test.min_items);
  const [from, to] = [number(code), number(scope.argument(test.to) ?? 'null')];
  return settled(
    `anytrue([for covered in ${toLiteral(test.covers)} : ${from} <= covered && covered <= ${to}])`,
  );
}

// `coalesce` treats null and "" as the provider does, and brings "true" and true to one type.
function text(code: Code, fallback: Scalar = 'unset'): Code {
  return `coalesce(${code}, ${quote(String(fallback))})`;
}

function number(code: Code, fallback: Scalar = 0): Code {
  return `coalesce(${code}, ${toLiteral(fallback)})`;
}

function isFormula(code: Code, wanted: Scalar, fallback: Scalar | undefined): Formula {
  if (typeof wanted === 'string') return settled(`${text(code, fallback)} == ${quote(wanted)}`);
  if (typeof wanted === 'number') return settled(`tonumber(${number(code, fallback)}) == ${wanted}`);
  const truth = settled(`tobool(coalesce(${code}, ${toLiteral(fallback ?? false)}))`);
  return wanted ? truth : not(truth);
}

function isSet(code: Code): Formula {
  return settled(`${operand(code)} != null && ${operand(code)} != ""`);
}

/** Patterns are RE2. The catalog's use nothing that JavaScript reads otherwise, but for a leading `(?i)`. */
function matches(code: Code, pattern: string): Formula {
  const value = evaluate(code);
  if (!isPrimitive(value)) return `can(regex(${quote(pattern)}, ${code}))`;
  return new RegExp(pattern.replace('(?i)', ''), pattern.startsWith('(?i)') ? 'i' : '').test(String(value));
}

function someItem(code: Code, holds: (item: Code) => Formula): Formula {
  const tree = treeOf(code);
  if (tree.kind === 'tuple') return anyOf(tree.items.map((item) => someItem(cut(code, item), holds)));
  if (tree.kind === 'object' || literalValue(tree) === null) return false;
  if (literalValue(tree) !== undefined) return holds(code);
  return settled(`anytrue([for entry in ${itemsOf(code)} : ${holds('entry')}])`);
}

function hasItems(scope: ArgumentScope, name: string, least: number): Formula {
  const code = scope.argument(name) ?? collect(scope.nested(name), () => 'true') ?? '[]';
  return settled(`length(${itemsOf(code)}) >= ${least}`);
}

/** Whether the value, as JSON, holds the word. What the code spells out is seen even beside unknown values. */
function mentions(code: Code, word: string): Formula {
  const spelled = code.toLowerCase().includes(word.toLowerCase());
  const kinds = new Set<string>();
  walk(treeOf(code), (node) => kinds.add(node.kind));
  const isPlain = (...others: string[]): boolean => others.every((kind) => !kinds.has(kind));
  const alwaysThere = isPlain('conditional', 'for', 'call', 'if', 'loop', 'index');
  const fixed = isPlain('variable', 'call');
  return allOf([
    spelled || !fixed,
    (spelled && alwaysThere) || `can(regex(${quote(`(?i)${word}`)}, jsonencode(${code})))`,
  ]);
}
