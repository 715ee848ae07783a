import { z } from 'zod';
import { invalid } from './problems/problem-error';

interface Position {
  readonly id: string;
  readonly createdAt: Date;
}

/** Spread into `findMany`, and `where` into your own. It uses `AND` alone. */
export interface PageArgs {
  where: {
    AND: { createdAt: { lte: Date }; OR: ({ createdAt: { lt: Date } } | { id: { lt: string } })[] }[];
  };
  orderBy: [{ createdAt: 'desc' }, { id: 'desc' }];
  take: number;
}

const cursorSchema = z.tuple([z.string().regex(/^\d{1,14}$/), z.guid()]);

function after(cursor: string): PageArgs['where']['AND'][number] {
  const parsed = cursorSchema.safeParse(Buffer.from(cursor, 'base64url').toString().split(' '));
  if (!parsed.success) throw invalid('cursor', 'must be the next_cursor of an earlier page');
  const [time, id] = parsed.data;
  const createdAt = new Date(Number(time));
  // The `lte` is what lets Postgres start in the middle of the index.
  return { createdAt: { lte: createdAt }, OR: [{ createdAt: { lt: createdAt } }, { id: { lt: id } }] };
}

const cursorOf = ({ createdAt, id }: Position): string =>
  Buffer.from(`${createdAt.getTime()} ${id}`).toString('base64url');

/** One page by keyset, as quick deep in a list as at its head, given an index that ends in `createdAt, id`. */
export async function newestFirst<Row extends Position, Item>(
  { limit, cursor }: { limit: number; cursor?: string },
  find: (args: PageArgs) => Promise<Row[]>,
  present: (row: Row) => Item,
): Promise<{ items: Item[]; next_cursor: string | null }> {
  const rows = await find({
    where: { AND: cursor ? [after(cursor)] : [] },
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    take: limit + 1,
  });
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map((row) => present(row)),
    next_cursor: last ? cursorOf(last) : null,
  };
}
