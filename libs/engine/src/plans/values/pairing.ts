import { isJsonObject } from '../read/json';
import { itemsOf } from './collections';
import type { Place } from './place';
import { isFields, isList, isPrimitive, oneOf, Unknown, type Value } from './value';

/** Pairing a set's blocks tries each with each. Past this many, a block's code counts as unknown. */
const MAX_BLOCKS = 200;

/** The code of one of the plan's nested blocks. A plan sorts the blocks of a set, so they are told by their values. */
export function writtenBlock({ written, node }: Place, blocks: readonly unknown[], index: number): Value {
  const items = itemsOf(written());
  const sure = items.filter(({ isSure }) => isSure);
  const isEachThere = sure.length === blocks.length;
  const candidates = (isEachThere ? sure : items).map(({ value }) => value);
  if (candidates.length === 0) return null;
  const isOrdered =
    blocks.length === 1 || (node && (node.kind === 'block' ? node.nesting : node.type) === 'list');
  if (isEachThere && isOrdered) return candidates[index] ?? null;
  if (candidates.length > MAX_BLOCKS) return new Unknown(candidates);
  const alike = candidates.filter((candidate) => couldBe(candidate, blocks[index]));
  return oneOf(alike.length > 0 ? alike : candidates);
}

function couldBe(written: Value, planned: unknown): boolean {
  if (!isFields(written) || !isJsonObject(planned)) return true;
  return Object.entries(planned).every(([name, known]) => {
    const value = typeof known === 'object' ? null : written.get(name);
    // Providers change the case of some words.
    return !isPrimitive(value) || value === '' || String(value).toLowerCase() === String(known).toLowerCase();
  });
}

/** The code's values for the unknown items of a list, at those items' places. */
export function writtenItems(written: Value, isUnknown: readonly unknown[], length: number): Value[] {
  const holes =
    isList(written) && written.length === length ? written.filter((item) => item instanceof Unknown) : [];
  const fits = holes.length === isUnknown.filter((flag) => flag === true).length;
  let next = 0;
  return isUnknown.map((flag) => (flag === true ? (fits && holes[next++]) || new Unknown([written]) : null));
}
