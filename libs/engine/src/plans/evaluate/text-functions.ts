import { compilePattern, matchesPattern } from '../../controls/pattern';
import { lazyFields } from '../values/collections';
import { decoded } from '../values/documents';
import { joined, partsOf } from '../values/texts';
import {
  Encoded,
  isFields,
  isList,
  isPrimitive,
  Listing,
  oneOf,
  OneOf,
  Text,
  Unknown,
  type Value,
} from '../values/value';
import type { Apply } from './context';
import { fail, textOf } from './failure';
import { numberOf } from './operators';

const MAX_TEXT = 1_000_000;

const ofTexts =
  (apply: (...texts: string[]) => Value | undefined): Apply =>
  (args) =>
    args.some((arg) => arg instanceof Unknown) ? undefined : apply(...args.map(textOf));

/** Undefined for a pattern that Terraform could read differently, or that could take too long. */
function regexOf(pattern: string, text: string): RegExp | undefined {
  if (matchesPattern(pattern, text) === undefined) return undefined;
  const regex = compilePattern(pattern);
  return new RegExp(regex, `${regex.flags}g`);
}

const found = ([whole = '', ...groups]: readonly (string | undefined)[]): Value =>
  groups.length > 0 ? groups.map((group) => group ?? null) : whole;

const interleaved = (items: readonly Value[], separator: Value): Value =>
  joined(items.flatMap((item, i) => (i > 0 ? [separator, item] : [item])));

/** Modules fill the placeholders of a policy so. No id holds one, and so holes stay as they are. */
function replaced(value: Value, search: string, replacement: Value): Value {
  const within = (inner: Value): Value => replaced(inner, search, replacement);
  if (typeof value === 'string')
    return value.includes(search) ? interleaved(value.split(search), replacement) : value;
  if (value instanceof Text) return joined(value.parts.map(within));
  if (value instanceof Encoded) return new Encoded(within(value.value));
  if (value instanceof OneOf) return oneOf(value.options.map(within));
  if (value instanceof Listing)
    return new Listing(value.entries.map((entry) => ({ ...entry, value: within(entry.value) })));
  if (isFields(value))
    return lazyFields(
      () => value.keys(),
      (name) => {
        const field = value.get(name);
        return field && within(field);
      },
    );
  return isList(value) ? value.map(within) : value;
}

const replace: Apply = ([text = null, search, replacement = null]) => {
  if (typeof search !== 'string' || search === '' || text === null || replacement === null) return undefined;
  if (
    typeof text === 'string' &&
    typeof replacement === 'string' &&
    text.length * replacement.length > MAX_TEXT * search.length
  )
    return undefined;
  if (!/^\/.+\/$/s.test(search)) {
    const isPlaceholder =
      /^\W{0,2}\w*[A-Z_]\w*\W{0,2}$/.test(search) && search.length > 4 && !/[":]/.test(search);
    return isPrimitive(text) || isPlaceholder
      ? replaced(isPrimitive(text) ? String(text) : text, search, replacement)
      : undefined;
  }
  if (!isPrimitive(text) || typeof replacement !== 'string' || replacement.includes('$')) return undefined;
  const regex = regexOf(search.slice(1, -1), String(text));
  return regex && String(text).replace(regex, replacement);
};

const format: Apply = ([pattern, ...args]) => {
  if (typeof pattern !== 'string') return undefined;
  let next = 0;
  const parts = pattern.split(/(%.)/s).map((piece, i) => {
    if (i % 2 === 0 || piece === '%%') return i % 2 === 0 ? piece : '%';
    const arg = args[next++];
    return /[svd]/.test(piece) && (isPrimitive(arg) || arg instanceof Unknown) ? arg : undefined;
  });
  return parts.every((part) => part !== undefined) ? joined(parts) : undefined;
};

export const textFunctions: Readonly<Record<string, Apply>> = {
  endswith: ofTexts((text = '', end = '') => text.endsWith(end)),
  format,
  formatlist: (args) => {
    const length = args.find(isList)?.length;
    if (length === undefined || args.some((arg) => arg instanceof Unknown && !(arg instanceof Text)))
      return undefined;
    const texts = Array.from({ length }, (_, i) =>
      format(args.map((arg) => (isList(arg) ? (arg[i] ?? null) : arg))),
    );
    return texts.every((text) => text !== undefined) ? texts : undefined;
  },
  join: ([separator = null, ...lists]) => {
    if (lists.some((list) => list === null || isPrimitive(list))) fail();
    return lists.every(isList) ? interleaved(lists.flat(), separator) : undefined;
  },
  jsondecode: ([text = null]) => {
    const value = decoded(text);
    return value === undefined ? fail() : value;
  },
  jsonencode: ([value = null]) => new Encoded(value),
  lower: ofTexts((text = '') => text.toLowerCase()),
  regex: ofTexts((pattern = '', text = '') => {
    const regex = regexOf(pattern, text);
    return regex && found(regex.exec(text) ?? fail());
  }),
  regexall: ofTexts((pattern = '', text = '') => {
    const regex = regexOf(pattern, text);
    return regex && [...text.matchAll(regex)].map(found);
  }),
  replace,
  split: ofTexts((separator = '', text = '') => text.split(separator)),
  startswith: ([text = null, start]) => {
    if (typeof start !== 'string' || !(typeof text === 'string' || text instanceof Unknown))
      return text === null ? fail() : undefined;
    const [head] = partsOf(text);
    return typeof head === 'string' && (head === text || head.length >= start.length)
      ? head.startsWith(start)
      : undefined;
  },
  strcontains: ofTexts((text = '', part = '') => text.includes(part)),
  substr: ofTexts((text = '', offset, length) =>
    [...text]
      .slice(numberOf(offset))
      .slice(0, numberOf(length) < 0 ? undefined : numberOf(length))
      .join(''),
  ),
  title: ofTexts((text = '') => text.replace(/\b[a-z]/g, (letter) => letter.toUpperCase())),
  tostring: ([value = null]) => (value === null || value instanceof Unknown ? value : textOf(value)),
  trimprefix: ofTexts((text = '', start = '') => (text.startsWith(start) ? text.slice(start.length) : text)),
  trimspace: ([text]) =>
    text instanceof Encoded ? text : typeof text === 'string' ? text.trim() : undefined,
  trimsuffix: ofTexts((text = '', end = '') =>
    end && text.endsWith(end) ? text.slice(0, -end.length) : text,
  ),
  upper: ofTexts((text = '') => text.toUpperCase()),
};
