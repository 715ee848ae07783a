import { type ApiClient, ApiError, createClient, getCurrentToken } from '@forkless/contracts';
import { CliError, UsageError } from '../errors';
import { savedLogins } from '../login/saved-logins';
import { withSpinner } from '../terminal/spinner';
import { notForkless, TIMEOUT_MS, unreachable } from './request';
import { routedFetch } from './routed-fetch';
import { serverUrl } from './server-url';

export interface ServerOptions {
  readonly registry?: string;
}

export interface Connection {
  readonly url: string;
  readonly token?: string;
  readonly api: ApiClient;
}

/** A saved token goes only to the server that it came from. */
export function connect({ registry }: ServerOptions): Connection {
  const url = registry ? serverUrl(registry) : savedLogins()[0]?.url;
  if (!url) throw new UsageError('Name the server with --registry URL, or run `forkless login URL` first.');
  const token =
    process.env['FORKLESS_TOKEN']?.trim() || savedLogins().find((login) => login.url === url)?.token;
  return connectWith(url, token);
}

export function connectWith(url: string, token?: string): Connection {
  if (token !== undefined && !/^[\w.~+/=-]+$/.test(token)) {
    throw new CliError(
      'The token is empty, or holds spaces, quotes or the like. Give it exactly as it was shown.',
    );
  }
  const call = createClient({ baseUrl: `${url}/api/v1`, token, fetch: routedFetch });
  const api: ApiClient = (route, input) =>
    withSpinner(`Asking ${url}`, () =>
      call(route, { ...input, signal: AbortSignal.timeout(TIMEOUT_MS) }),
    ).catch((error: unknown) => {
      throw explain(url, error);
    });
  return { url, token, api };
}

function explain(url: string, error: unknown): Error {
  if (error instanceof SyntaxError) return notForkless(url);
  if (!(error instanceof ApiError)) return unreachable(url, error);
  const { status, detail, errors = [] } = error.problem;
  const fields = errors
    .filter(({ message }) => !detail.includes(message))
    .map(({ field, message }) => `\n${field}: ${message}`);
  return new CliError(`${url} answered ${status}: ${detail}${fields.join('')}`, { problem: error.problem });
}

export function requireToken({ url, token }: Connection): void {
  if (!token)
    throw new CliError(`There is no token for ${url}. Set FORKLESS_TOKEN, or run \`forkless login ${url}\`.`);
}

export async function identify(
  connection: Connection,
): Promise<Connection & { org: string; scopes: string[] }> {
  const { url, api } = connection;
  requireToken(connection);
  const { organization, scopes } = await api(getCurrentToken, {}).catch((error: unknown) => {
    throw statusOf(error) === 404 ? notForkless(url) : error;
  });
  return { ...connection, org: organization.slug, scopes };
}

export const signedIn = (options: ServerOptions): ReturnType<typeof identify> => identify(connect(options));

export const statusOf = (error: unknown): number | undefined =>
  error instanceof CliError
    ? (error.details['problem'] as ApiError['problem'] | undefined)?.status
    : undefined;

export async function allPages<Item>(
  fetchPage: (query: {
    limit: number;
    cursor?: string;
  }) => Promise<{ items: Item[]; next_cursor: string | null }>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await fetchPage({ limit: 200, cursor });
    items.push(...page.items);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return items;
}
