import { connect, identify } from '../api/connection';
import { serverUrl } from '../api/server-url';
import { UsageError } from '../errors';
import { type ForklessHosts, LAPTOP_DOMAIN, splitHost } from '../sources/forkless-hosts';
import { plainHost } from '../sources/source-parts';
import type { Server } from './git/answers';

/** The server behind a host. The latest login will not do, since it may be to another one. */
export const serverUrlOf = (
  host: string,
  registry: string | undefined,
  hosts: ForklessHosts,
): string | undefined => (registry ? serverUrl(registry) : hosts.loginFor(host)?.url);

export const serverAt =
  (url: string): Server =>
  async () =>
    identify(connect({ registry: url }));

/** What a source in the URL form starts with. The host's own name may have no DNS entry. */
export function urlBaseOf(host: string, server: string | undefined): string {
  const [label, domain] = splitHost(host);
  if (server) return plainHost(new URL(server).host) === plainHost(host) ? server : `${server}/_/${label}`;
  if (domain !== LAPTOP_DOMAIN) return `https://${host}`;
  throw new UsageError(
    `A URL cannot reach ${host} by its name. Add --registry URL, or run \`forkless login\`.`,
  );
}
