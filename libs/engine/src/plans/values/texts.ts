import { isGlob, matchesGlob } from '../../glob';
import {
  ANYTHING,
  Attribute,
  Encoded,
  isPrimitive,
  OneOf,
  referent,
  Text,
  Unknown,
  type Value,
} from './value';

/** The values as one text, with a hole for each that is unknown. */
export function joined(values: readonly Value[]): Value {
  const parts: (string | Unknown)[] = [];
  for (const part of values.flatMap<Value>((value) => (value instanceof Text ? value.parts : [value]))) {
    const last = parts.at(-1);
    if (!isPrimitive(part)) parts.push(part instanceof Unknown ? part : ANYTHING);
    else if (typeof last === 'string') parts[parts.length - 1] = last + String(part);
    else if (part !== '') parts.push(String(part));
  }
  return parts.length > 1 ? new Text(parts) : (parts[0] ?? '');
}

export const partsOf = (value: string | Unknown): readonly (string | Unknown)[] =>
  value instanceof Text ? value.parts : [value];

/** A character for private use, which stands on each side of a hole's number. */
export const MARK = '\uE000';

/** Text that is the same for equal values, known or not. Undefined where equality cannot be told. */
export function keyOf(given: Value): string | undefined {
  const value = referent(given);
  if (!(value instanceof Unknown)) return isPrimitive(value) ? String(value) : undefined;
  const parts = partsOf(value);
  if (parts.includes(ANYTHING)) return undefined;
  return parts.map((part) => (typeof part === 'string' ? part : `${MARK}${part.serial}${MARK}`)).join('');
}

/** Whether the value is surely neither null nor "". */
export function isNeverEmpty(value: Value): boolean {
  if (value instanceof Text) return value.parts.some(isNeverEmpty);
  if (value instanceof OneOf) return value.options.every(isNeverEmpty);
  if (value instanceof Attribute) return value.traits.isNeverEmpty;
  return value instanceof Unknown ? value instanceof Encoded : value !== null && value !== '';
}

const hasNoWildcard = (part: string | Unknown): boolean =>
  typeof part === 'string' || (part instanceof Attribute && part.traits.hasNoWildcard);

/** The text with a word in each hole, in which a search for wildcards finds the same. */
export function withoutNewIds(value: Unknown): string | undefined {
  const parts = partsOf(value);
  return parts.every(hasNoWildcard)
    ? parts.map((part) => (typeof part === 'string' ? part : 'new')).join('')
    : undefined;
}

/** A glob that every value of the text fits, in which `**` marks a hole that may hold `:` and `/`. */
function shapeOf(value: Unknown): string {
  const shape = (part: string | Unknown) =>
    typeof part === 'string'
      ? part.replace(/[*?]/g, '?')
      : ((part instanceof Attribute ? part.traits.shape : undefined) ?? '**');
  return partsOf(value).map(shape).join('');
}

export function canEqual(value: Unknown, text: string): boolean {
  if (text === '') return !isNeverEmpty(value);
  if (/[*?]/.test(text) && withoutNewIds(value)?.search(/[*?]/) === -1) return false;
  return matchesGlob(shapeOf(value), text);
}

/** The fields of an ARN or a path, each with the separator before it. */
const fieldsOf = (text: string): string[] => `:${text}`.split(/(?=[:/])/);

/** Whether the text holds these very characters; undefined where the holes decide. */
export function holds(value: Unknown, word: string): boolean | undefined {
  const shape = shapeOf(value);
  if (shape.includes(word)) return true;
  const [fields, [, ...wanted]] = [fieldsOf(shape), fieldsOf(word)];
  // The word's first field may lie anywhere, and its last may be the start of a longer one.
  const fits = (field = '', part: string, isLast: boolean) =>
    field[0] === part[0] && (isGlob(field) || (isLast ? field.startsWith(part) : field === part));
  const couldHold = fields.some((_, at) =>
    wanted.every((part, i) => fits(fields[at + 1 + i], part, i === wanted.length - 1)),
  );
  return shape.includes('**') || couldHold ? undefined : false;
}
