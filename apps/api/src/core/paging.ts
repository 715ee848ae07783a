import { z } from 'zod';
import { invalid } from './problems/problem-error';

/** Spread into `findMany`, and `where` into your own. It uses `AND` alone. */
interface PageArgs {
  where: { AND: { id: { lt: string } }[] };
  orderBy: { id: 'desc' };
  take: number;
}

export interface PageQuery {
  limit: number;
  cursor?: string;
}

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

const uuid = z.guid();

export function checkCursor(cursor: string | undefined): string | undefined {
  if (cursor && !uuid.safeParse(cursor).success)
    throw invalid('cursor', 'must be the next_cursor of an earlier page');
  return cursor || undefined;
}

/** From up to `limit + 1` rows: the extra one shows that there is another page. */
export function toPage<Row extends { id: string }, Item>(
  rows: Row[],
  limit: number,
  present: (row: Row) => Item,
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map((row) => present(row)), next_cursor: last?.id ?? null };
}

/** One page by keyset. Ids are UUIDv7 and so sort by time: with an index that ends in `id`, every page is as quick as the first. */
export async function newestFirst<Row extends { id: string }, Item>(
  { limit, cursor }: PageQuery,
  find: (args: PageArgs) => Promise<Row[]>,
  present: (row: Row) => Item,
): Promise<Page<Item>> {
  const after = checkCursor(cursor);
  const rows = await find({
    where: { AND: after ? [{ id: { lt: after } }] : [] },
    orderBy: { id: 'desc' },
    take: limit + 1,
  });
  return toPage(rows, limit, present);
}
