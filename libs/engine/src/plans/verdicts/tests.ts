import { toCode } from '../../controls/code/code';
import { toBool, toNumber } from '../../controls/code/functions';
import { selects } from '../../controls/compile/patterns';
import type { Scalar, Test } from '../../controls/condition';
import { fieldOf, itemsOf, pairsOf } from '../values/collections';
import { PlannedBody } from '../values/planned-body';
import { canEqual, holds, isNeverEmpty, keyOf, withoutNewIds } from '../values/texts';
import {
  Encoded,
  isFields,
  isList,
  isPrimitive,
  Listing,
  referent,
  Text,
  Unknown,
  type Value,
} from '../values/value';
import type { Patterns } from './patterns';
import { both, forAnyOption, not, overItems, some, UNSURE, type Truth } from './truth';

/** A test on the argument `name` of one block. It means what `testFormula` writes into a served module. */
export function passes(test: Test, block: Value, name: string, patterns: Patterns): Truth {
  if ('set' in test) return test.set ? isSet(block, name) : not(isSet(block, name));
  return forAnyOption(fieldOf(block, name), (value) => {
    if ('is' in test) return isEqual(orDefault(value, test.default), test.is);
    if ('in' in test) return some(test.in, (wanted) => isEqual(orDefault(value, test.default), wanted));
    if ('matches' in test) return matches(orDefault(value, test.default) ?? 'unset', test.matches, patterns);
    if ('at_least' in test)
      return ofNumber(orDefault(value, test.default), (number) => number >= test.at_least);
    if ('mentions' in test) return mentions(value, test.mentions.toLowerCase());
    if ('min_items' in test) return hasItems(value, test.min_items);
    if ('to' in test) {
      return some(test.covers, (port) =>
        both(
          ofNumber(orDefault(value), (from) => from <= port),
          forAnyOption(fieldOf(block, test.to), (end) => ofNumber(orDefault(end), (to) => port <= to)),
        ),
      );
    }
    return overItems(itemsOf(value), false, (item) =>
      forAnyOption(item, (option) => {
        if (!isPrimitive(option) && !(option instanceof Unknown)) return false;
        if ('includes' in test) return isEqual(option, test.includes);
        if ('includes_match' in test) return matches(option, test.includes_match, patterns);
        if ('includes_wildcard' in test) {
          const text = option instanceof Unknown ? withoutNewIds(option) : String(option);
          return text === undefined ? UNSURE : patterns.matches(test.includes_wildcard, text);
        }
        if (option instanceof Unknown) return UNSURE;
        return 'selects' in test
          ? selects(toCode(option), test.selects) === true
          : patterns.isPublicRange(String(option));
      }),
    );
  });
}

const orDefault = (value: Value, fallback?: Scalar): Value =>
  value === null || value === '' ? (fallback ?? null) : value;

function isEqual(value: Value, wanted: Scalar): Truth {
  if (typeof wanted === 'number') return ofNumber(value, (number) => number === wanted);
  if (typeof wanted === 'boolean') {
    const truth = value !== null && (isPrimitive(value) ? toBool(value) : undefined);
    return typeof truth === 'boolean' ? truth === wanted : UNSURE;
  }
  if (value instanceof Unknown) return canEqual(value, wanted) && UNSURE;
  return (value === null || isPrimitive(value)) && String(value ?? 'unset') === wanted;
}

function ofNumber(value: Value, compare: (number: number) => boolean): Truth {
  const number = value === null ? 0 : isPrimitive(value) && toNumber(value);
  return typeof number === 'number' ? compare(number) : UNSURE;
}

function matches(value: Value, pattern: string, patterns: Patterns): Truth {
  if (!(value instanceof Unknown)) return isPrimitive(value) && patterns.matches(pattern, String(value));
  return (/^[\w:/-]+$/.test(pattern) ? holds(value, pattern) : undefined) ?? UNSURE;
}

function isSet(block: Value, name: string): Truth {
  return forAnyOption(fieldOf(block, name), (value) => {
    if (value instanceof Listing) return hasItems(value, 1);
    if (value instanceof Unknown) return isNeverEmpty(referent(value)) || UNSURE;
    if (isList(value) || isFields(value)) return [...value.keys()].length > 0;
    if (block instanceof PlannedBody && (value === 0 || (value === false && block.isNew))) {
      // Providers write these for what is unset, too. But a live resource's `false` is how the cloud has it.
      const written = block.written(name);
      return written instanceof Unknown ? block.isNew && UNSURE : written !== null;
    }
    return value !== null && value !== '';
  });
}

function hasItems(value: Value, least: number): Truth {
  const items = itemsOf(value);
  const sure = items.filter(({ isSure }) => isSure);
  // The provider keeps one of the same id, which the code may name twice.
  const distinct = new Set(sure.map((item) => (item.value instanceof Unknown && keyOf(item.value)) || item));
  return distinct.size >= least || (sure.length < items.length && UNSURE);
}

function mentions(given: Value, word: string): Truth {
  return forAnyOption(given, (value) => {
    if (value instanceof Encoded) return mentions(value.value, word);
    if (value instanceof Text) return some(value.parts, (part) => mentions(part, word));
    if (isFields(value)) return value.isOpen ? UNSURE : mentions(pairsOf(value).flat(), word);
    if (isList(value) || value instanceof Listing)
      return overItems(itemsOf(value), false, (item) => mentions(item, word));
    return value instanceof Unknown ? UNSURE : JSON.stringify(value).toLowerCase().includes(word);
  });
}
