import { STATUS_CODES } from 'node:http';
import { proxyRefusal } from '@forkless/service';
import { isLoopback, proxyFor, type ProxySettings, readProxySettings } from '@forkless/settings';
import { exchange, unguardedAccess } from '@forkless/upstream';

const ANSWER_BYTES = { max: 256 * 2 ** 20, text: '256 MB for an answer' };

/** Undefined for a request that goes directly, as one to a server on this machine always does. */
export function fetchThroughProxy(url: URL, init?: RequestInit): Promise<Response> | undefined {
  const proxies = readProxySettings(process.env);
  if (!proxies || isLoopback(url) || !proxyFor(proxies, url)) return undefined;
  return ask(new Request(url, init), proxies, init?.signal ?? undefined);
}

async function ask(request: Request, proxies: ProxySettings, signal?: AbortSignal): Promise<Response> {
  const { authorization, ...headers } = Object.fromEntries(request.headers);
  const start = new URL(request.url);
  const { status, url, ...answer } = await exchange(start, unguardedAccess(start, proxies, authorization), {
    method: request.method,
    headers,
    body: request.body ? Buffer.from(await request.arrayBuffer()) : undefined,
    signal,
    limit: ANSWER_BYTES,
  });
  const proxy = url.protocol === 'http:' && proxyFor(proxies, url);
  // Forkless refuses in JSON.
  if (proxy && status === 403 && !answer.headers['content-type']?.includes('json'))
    throw new TypeError('fetch failed', { cause: proxyRefusal(proxy, url.hostname, status) });
  return new Response(answer.body.length > 0 ? new Uint8Array(answer.body) : null, {
    status,
    statusText: STATUS_CODES[status],
    headers: Object.entries(answer.headers).map(([name, value]): [string, string] => [name, String(value)]),
  });
}
