import type { CallInput, ResponseOf, Route } from '@forkless/contracts';
import useSWR, { type SWRConfiguration } from 'swr';
import { api } from './client';
import { defaults, type Query } from './use-query';

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

export type ItemOf<R extends Route> = ResponseOf<R> extends { items: (infer Item)[] } ? Item : never;

export const forPage = <Input extends { query?: object }>(
  input: Input,
  limit: number,
  cursor?: string | null,
): Input => ({ ...input, query: { ...input.query, limit, cursor } });

export async function fetchAll<R extends Route>(route: R, input: CallInput<R>): Promise<ItemOf<R>[]> {
  const items: ItemOf<R>[] = [];
  let cursor: string | null = null;
  do {
    const page = (await api(route, forPage(input, 200, cursor))) as Page<ItemOf<R>>;
    items.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor);
  return items;
}

/** Every page of a list that is small by nature, such as the catalog's rules. */
export function useAll<R extends Route>(
  route: R,
  input: CallInput<R> | null,
  options?: SWRConfiguration,
): Query<ItemOf<R>[]> {
  return useSWR(
    input && { method: route.method, path: route.path, input, all: true },
    (key: { input: CallInput<R> }) => fetchAll(route, key.input),
    { ...defaults, ...options },
  );
}
