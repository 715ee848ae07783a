import { once } from 'node:events';
import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import { Refusal, shown } from '@forkless/model';
import { type Agents, openAgents } from '@forkless/service';
import { proxyFor } from '@forkless/settings';
import { unavailable } from '../refusals';
import { type Access, checkLiteralHost, checkProxiedName, guardedLookup } from './guard';
import { hostAndWay } from './host-and-way';

const SILENCE_MS = 20_000;
// Not the same as SILENCE_MS, or Node would leave a reused socket with the host's shorter keep-alive time.
const IDLE_MS = 15_000;

export interface Outgoing {
  readonly signal?: AbortSignal;
  readonly headers?: OutgoingHttpHeaders;
  readonly body?: Buffer;
  /** Default: POST with a body, and else GET. */
  readonly method?: string;
}

const pools = new Map<string, Promise<Agents>>();

/** A pooled socket skips the look-up, so a pool serves only requests that are under the very same guard. */
function poolFor({ proxy, privateNetworks }: Access, isGuarded: boolean, listedOnly: boolean) {
  const key = JSON.stringify([proxy, isGuarded && [privateNetworks, listedOnly]]);
  const lookup = isGuarded ? guardedLookup(privateNetworks, listedOnly) : undefined;
  const pool = pools.get(key) ?? openAgents(proxy, { keepAlive: true, timeout: IDLE_MS, lookup });
  pools.set(key, pool);
  return pool;
}

/** One request, past the address guard and through the proxy. It follows no redirect. */
export async function send(url: URL, access: Access, options: Outgoing): Promise<IncomingMessage> {
  if (url.protocol !== 'http:' && url.protocol !== 'https:') {
    throw new Refusal(
      'blocked_address',
      `The upstream leads to a ${shown(url.protocol)} address. Forkless follows only http and https: publish the module at one.`,
    );
  }
  const { signal, headers, body, method = body ? 'POST' : 'GET' } = options;
  const isSecure = url.protocol === 'https:';
  const isOwn = url.origin === access.origin;
  const isGuarded = !(isOwn && access.trusted);
  const listedOnly = Boolean(access.needsTls) && !isSecure;
  if (isGuarded) {
    checkLiteralHost(url, access.privateNetworks, listedOnly);
    if (proxyFor(access.proxy, url)) await checkProxiedName(url, access.privateNetworks, listedOnly);
  }
  const { httpAgent, httpsAgent } = await poolFor(access, isGuarded, listedOnly);
  for (;;) {
    signal?.throwIfAborted();
    const outgoing = (isSecure ? https : http).request(url, {
      method,
      headers: {
        'user-agent': 'forkless',
        ...headers,
        ...(isOwn && access.authorization && { authorization: access.authorization }),
      },
      agent: isSecure ? httpsAgent : httpAgent,
      timeout: SILENCE_MS,
      signal,
    });
    outgoing.on('timeout', () =>
      outgoing.destroy(unavailable(`${hostAndWay(url, access)} did not answer in time`)),
    );
    // An error that comes after the answer has begun also ends its body, and is met there.
    outgoing.on('error', () => undefined).end(body);
    try {
      return (await once(outgoing, 'response', { signal }))[0] as IncomingMessage;
    } catch (error) {
      // The host closed an idle socket just as we took it. Each such try uses one up.
      const { code = '' } = error as NodeJS.ErrnoException;
      if (!outgoing.reusedSocket || !['ECONNRESET', 'EPIPE'].includes(code)) throw error;
    }
  }
}
