import { isGlob } from '../../glob';
import { binary, call, constantOf, NULL, toCode, tuple, variable, type Code } from '../code/code';
import { oneLine } from '../code/one-line';
import { walkCode } from '../code/traverse';
import type { Scalar, Test } from '../condition';
import type { ModuleView } from '../module-view';
import { matchesPattern } from '../pattern';
import { allOf, anyOf, itemsOf, not, settled, type Formula } from './formula';
import { isSet } from './is-set';
import { withoutNewIds } from './new-ids';
import { isPublicRange, matches, selects } from './patterns';
import { collect, type ArgumentScope } from './scope';
import { quantify } from './wrappers';

/** A test on the argument `name` of one scope. */
export function testFormula(test: Test, scope: ArgumentScope, name: string, module: ModuleView): Formula {
  const code = scope.argument(name) ?? NULL;
  if ('is' in test) return isFormula(code, test.is, test.default);
  if ('in' in test) return settled(call('contains', tuple(test.in), text(code, test.default)));
  if ('matches' in test) return textMatches(code, test.matches, test.default);
  if ('at_least' in test) return settled(binary(number(code, test.default), '>=', test.at_least));
  if ('set' in test) return test.set ? isSet(code, module) : not(isSet(code, module));
  if ('includes' in test)
    return includes(isGlob(test.includes) ? withoutNewIds(code, module) : code, test.includes);
  if ('includes_match' in test) return someItem(code, (item) => matches(item, test.includes_match));
  if ('includes_wildcard' in test)
    return someItem(withoutNewIds(code, module), (item) =>
      matches(item, test.includes_wildcard, 'wide_wildcard'),
    );
  if ('selects' in test) return someItem(code, (item) => selects(item, test.selects));
  if ('public_range' in test) return someItem(code, isPublicRange);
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
  if (typeof wanted === 'string') {
    // Only text that neither an unset argument, a number nor a bool can stand for is compared as it is.
    const isWord = /^(?!(true|false|unset)$)[A-Za-z*]/.test(wanted) && wanted !== fallback;
    return settled(binary(isWord ? code : text(code, fallback), '==', wanted));
  }
  if (typeof wanted === 'number')
    return settled(binary(call('tonumber', number(code, fallback)), '==', wanted));
  const truth = settled(call('tobool', call('coalesce', code, fallback ?? false)));
  return wanted ? truth : not(truth);
}

function textMatches(code: Code, pattern: string, fallback: Scalar = 'unset'): Formula {
  const needsFallback = [fallback, ''].some((unset) => matchesPattern(pattern, String(unset)) !== false);
  return matches(needsFallback ? text(code, fallback) : code, pattern);
}

function includes(code: Code, wanted: string): Formula {
  return someOf(
    code,
    (item) => settled(binary(item, '==', wanted)),
    (list) => settled(call('contains', list, wanted)),
  );
}

/** `holds` must be false of null. */
function someItem(code: Code, holds: (item: Code) => Formula): Formula {
  return someOf(code, holds, (over) => quantify([{ name: 'entry', over }], false, holds(variable('entry'))));
}

/** Items that the code spells out are judged one by one, and any other code as a list. */
function someOf(code: Code, ofItem: (item: Code) => Formula, ofList: (list: Code) => Formula): Formula {
  if (code.kind === 'tuple') return anyOf(code.items.map((item) => someOf(item, ofItem, ofList)));
  if (code.kind === 'object' || constantOf(code) === null) return false;
  if (code.kind === 'literal' || (code.kind === 'template' && code.parts.length > 1)) return ofItem(code);
  return ofList(call('flatten', code.kind === 'for' && !code.key ? code : tuple([code])));
}

function hasItems(scope: ArgumentScope, name: string, least: number): Formula {
  const code = scope.argument(name) ?? collect(scope.nested(name), () => toCode(true)) ?? tuple([]);
  const items = code.kind === 'tuple' ? call('flatten', code) : itemsOf(code);
  return settled(binary(call('length', items), '>=', least));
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
