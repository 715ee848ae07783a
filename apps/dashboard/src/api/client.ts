import { ApiError, type ApiClient, createClient, problemOf, type Route, routeUrl } from '@forkless/contracts';
import { describeErrors } from './field-errors';

/** The dashboard's own proxy, which adds the session's credential on the server. */
const API_BASE = '/api/v1';

const client = createClient({ baseUrl: API_BASE });

export class SessionEnded extends ApiError {
  override readonly message = 'Your session has ended.';
}

export const hasStatus = (error: unknown, ...statuses: number[]) =>
  error instanceof ApiError && statuses.includes(error.problem.status);

/** The same failure, for a person to read. */
function inWords(error: unknown, { access }: Route): unknown {
  if (error instanceof TypeError) {
    return new Error('The server cannot be reached. Check your connection and try again.', { cause: error });
  }
  if (!(error instanceof ApiError)) return error;
  const { problem } = error;
  if (problem.status === 401 && access !== 'public') return new SessionEnded(problem);
  return problem.errors?.length
    ? new ApiError({ ...problem, detail: describeErrors(problem.errors) })
    : error;
}

export const api: ApiClient = (route, input) =>
  client(route, input).catch((error: unknown) => Promise.reject(inWords(error, route)));

/** Fails unless the whole file arrives. */
export async function fetchFile(route: Route, input: Parameters<typeof routeUrl>[1]): Promise<File> {
  try {
    const response = await fetch(API_BASE + routeUrl(route, input));
    if (!response.ok) throw new ApiError(await problemOf(response));
    const name = /filename="(.+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1];
    return new File([await response.blob()], name ?? 'export');
  } catch (error) {
    throw inWords(error, route);
  }
}
