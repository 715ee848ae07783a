import type { Item } from '../values/collections';
import { OneOf, type Value } from '../values/value';

/** Neither true nor false. */
interface Doubt {
  readonly reason: string;
}

export type Truth = boolean | Doubt;

/** A doubt about a value, whose reason is added where its path is known. */
export const UNSURE: Doubt = { reason: '' };

export const not = (truth: Truth): Truth => (typeof truth === 'boolean' ? !truth : truth);

/** Whether `holds` is true of every item, or of some. A definite answer beside a doubt decides. */
export function quantify<T>(items: Iterable<T>, isEvery: boolean, holds: (item: T) => Truth): Truth {
  let answer: Truth = isEvery;
  for (const item of items) {
    const truth = holds(item);
    if (truth === !isEvery) return truth;
    if (answer === isEvery) answer = truth;
  }
  return answer;
}

export const some = <T>(items: Iterable<T>, holds: (item: T) => Truth): Truth =>
  quantify(items, false, holds);

export const every = <T>(items: Iterable<T>, holds: (item: T) => Truth): Truth =>
  quantify(items, true, holds);

export const both = (a: Truth, b: Truth): Truth => every([a, b], (truth) => truth);

/** As `quantify`, where an item that may not exist decides nothing. */
export function overItems(items: readonly Item[], isEvery: boolean, holds: (value: Value) => Truth): Truth {
  return quantify(items, isEvery, ({ value, isSure }) => {
    const truth = holds(value);
    return isSure || truth !== !isEvery ? truth : UNSURE;
  });
}

export function agreed([first = UNSURE, ...others]: readonly Truth[]): Truth {
  return others.every((truth) => truth === first) ? first : UNSURE;
}

/** The answer for the value, or the one that all its options share. */
export function forAnyOption(value: Value, holds: (value: Value) => Truth): Truth {
  return value instanceof OneOf
    ? agreed(value.options.map((option) => forAnyOption(option, holds)))
    : holds(value);
}
