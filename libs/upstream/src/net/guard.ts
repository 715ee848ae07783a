import { lookup, type LookupAddress } from 'node:dns';
import { existsSync, realpathSync } from 'node:fs';
import { isIP, type LookupFunction } from 'node:net';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { Refusal } from '@forkless/model';
import ipaddr from 'ipaddr.js';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** What one upstream may reach, and with which credential. */
export interface Access {
  /** The upstream's own origin: the only one that is sent its credential. */
  readonly origin: string;
  readonly authorization?: string;
  /** The operator named this origin, so it may be a private address. Where it points on is still guarded. */
  readonly trusted: boolean;
  readonly privateNetworks: readonly string[];
  readonly localDirs: readonly string[];
  /** Plain http then reaches only the private networks that the operator lists. */
  readonly needsTls?: boolean;
}

function isListed(text: string, privateNetworks: readonly string[]): boolean {
  const address = ipaddr.process(text);
  return privateNetworks
    .map((network) => ipaddr.parseCIDR(network))
    .some((network) => network[0].kind() === address.kind() && address.match(network));
}

export function isAllowedAddress(text: string, privateNetworks: readonly string[]): boolean {
  const address = ipaddr.process(text);
  const isPublic = address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_IPV6));
  return isPublic || isListed(text, privateNetworks);
}

const blocked = (host: string): Refusal =>
  new Refusal(
    'blocked_address',
    `The upstream leads to ${host}, which is a private address. The operator can allow its range in FORKLESS_PRIVATE_NETWORKS.`,
  );

const unencrypted = (host: string): Refusal =>
  new Refusal(
    'blocked_address',
    `The upstream leads to ${host} over plain http, which is only for the ranges in FORKLESS_PRIVATE_NETWORKS. Use https.`,
  );

const guardFor = (listedOnly: boolean) =>
  listedOnly ? { admits: isListed, refusal: unencrypted } : { admits: isAllowedAddress, refusal: blocked };

/** Node looks up no host that is already an address, so that case is checked apart. */
export function checkLiteralHost(url: URL, privateNetworks: readonly string[], listedOnly = false): void {
  const { admits, refusal } = guardFor(listedOnly);
  const host = url.hostname.replace(/^\[|\]$/g, '');
  if (isIP(host) && !admits(host, privateNetworks)) throw refusal(host);
}

/** The socket connects to the very addresses that were checked, so a name cannot be rebound in between. */
export const guardedLookup =
  (privateNetworks: readonly string[], listedOnly = false): LookupFunction =>
  (host, options, done) =>
    lookup(host, { ...options, all: true }, (error, found: LookupAddress[] | undefined) => {
      const { admits, refusal } = guardFor(listedOnly);
      const allowed = found?.filter(({ address }) => admits(address, privateNetworks)) ?? [];
      const [first] = allowed;
      if (!first) done(error ?? refusal(host), []);
      else if (options.all) done(null, allowed);
      else done(null, first.address, first.family);
    });

const realPath = (path: string): string =>
  existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));

export function checkLocalPath(path: string, localDirs: readonly string[]): void {
  const real = realPath(resolve(path)) + sep;
  if (!localDirs.some((dir) => real.startsWith(join(realPath(resolve(dir)), sep)))) {
    throw new Refusal(
      'blocked_address',
      "The upstream leads to a folder on the server's own disk. The operator can allow it in FORKLESS_LOCAL_UPSTREAM_DIRS.",
    );
  }
}
