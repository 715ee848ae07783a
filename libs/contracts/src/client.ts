import type { z } from 'zod';
import {
  type ParamsOf,
  type Problem,
  problemSchema,
  type QueryOf,
  type ResponseOf,
  type Route,
} from './route';

export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

export type CallInput<R extends Route> = (keyof ParamsOf<R> extends never
  ? unknown
  : { params: ParamsOf<R> }) &
  (R['body'] extends z.ZodType ? { body: z.input<R['body']> } : unknown) &
  (R['consumes'] extends string ? { body: Uint8Array } : unknown) & {
    query?: Partial<QueryOf<R>>;
    ifMatch?: string;
    signal?: AbortSignal;
  };

interface AnyInput {
  params?: Record<string, string>;
  query?: object;
  body?: unknown;
  ifMatch?: string;
  signal?: AbortSignal;
}

export interface ClientOptions {
  /** Up to and including `/api/v1`, or a proxy for it. */
  readonly baseUrl: string;
  readonly token?: string;
  readonly headers?: Record<string, string>;
  /** In place of the global one. */
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

export function routeUrl(route: Route, { params = {}, query = {} }: AnyInput): string {
  const path = route.path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(params[name] ?? ''));
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    for (const item of [value as unknown].flat()) if (item != null) search.append(name, String(item));
  }
  return search.size > 0 ? `${path}?${search.toString()}` : path;
}

export type ApiClient = <R extends Route>(route: R, input: CallInput<R>) => Promise<ResponseOf<R>>;

export function createClient({ baseUrl, token, headers, fetch: ownFetch }: ClientOptions): ApiClient {
  return async <R extends Route>(route: R, typedInput: CallInput<R>) => {
    const input = typedInput as AnyInput;
    const response = await (ownFetch ?? fetch)(baseUrl + routeUrl(route, input), {
      method: route.method,
      headers: {
        ...headers,
        ...(token && { authorization: `Bearer ${token}` }),
        ...(input.ifMatch && { 'if-match': input.ifMatch }),
        ...(input.body !== undefined && { 'content-type': route.consumes ?? 'application/json' }),
      },
      body: route.consumes ? (input.body as Uint8Array<ArrayBuffer>) : JSON.stringify(input.body),
      signal: input.signal,
    });
    if (!response.ok) throw new ApiError(await problemOf(response));
    return (route.response ? await response.json() : undefined) as ResponseOf<R>;
  };
}

export async function problemOf(response: Response): Promise<Problem> {
  const { status, statusText } = response;
  const parsed = problemSchema.safeParse(await response.json().catch(() => null));
  return (
    parsed.data ?? {
      type: 'about:blank',
      title: statusText,
      status,
      detail: `The server answered ${status} ${statusText}.`,
    }
  );
}
