import type { Page } from '../core';

/** One page of a list that is held in memory, in the order of a unique name. The cursor is the last name given. */
export function pageByName<Item>(
  items: Iterable<Item>,
  nameOf: (item: Item) => string,
  { limit, cursor = '' }: { limit: number; cursor?: string },
): Page<Item> {
  const rest = [...items]
    .filter((item) => nameOf(item) > cursor)
    .sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
  const last = rest.length > limit ? rest[limit - 1] : undefined;
  return { items: rest.slice(0, limit), next_cursor: last === undefined ? null : nameOf(last) };
}
