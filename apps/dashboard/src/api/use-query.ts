import type { CallInput, ResponseOf, Route } from '@forkless/contracts';
import useSWR, { mutate, type SWRConfiguration, type SWRResponse } from 'swr';
import { api } from './client';

export type Query<Data> = SWRResponse<Data, Error>;

/** A page that is opened again always asks again, and a failure waits for the viewer to retry. */
export const defaults = { shouldRetryOnError: false, dedupingInterval: 0 };

/** For answers that are costly, or that cannot change. */
export const once = { revalidateOnFocus: false, revalidateOnReconnect: false, revalidateIfStale: false };

/** Options that poll while work goes on. Call it at each render: SWR looks at a stopped poll again only for a new function. */
export const pollWhile = <Data>(isRunning: (data: Data) => boolean, milliseconds: number) => ({
  refreshInterval: (data?: Data) => (data && isRunning(data) ? milliseconds : 0),
});

/** Calls a route, unless `input` is null. */
export function useQuery<R extends Route>(
  route: R,
  input: CallInput<R> | null,
  options?: SWRConfiguration<ResponseOf<R>, Error>,
): Query<ResponseOf<R>> {
  return useSWR(
    input && { method: route.method, path: route.path, input },
    (key: { input: CallInput<R> }) => api(route, key.input),
    { ...defaults, ...options },
  );
}

/** After a change: reads again whatever is shown of the viewer and their organizations. */
export async function refreshQueries(): Promise<void> {
  await mutate(
    (key?: { method?: string; path?: string }) =>
      key?.method === 'GET' && /^\/(orgs|me|admin|frameworks)\b/.test(key.path ?? ''),
  );
}
