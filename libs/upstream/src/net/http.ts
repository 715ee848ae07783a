import { proxyName } from '@forkless/service';
import { proxyFor } from '@forkless/settings';
import { BadStatus, denied, Unavailable } from '../refusals';
import { type Exchange, exchange, type HttpRequest } from './exchange';
import type { Access } from './guard';
import { hostAndWay } from './host-and-way';

export interface HttpAnswer extends Exchange {
  /** False for 404 and 410. Every other failure is thrown. */
  readonly found: boolean;
}

/** Asks an upstream for something, and waits out its rate limit. git's traffic goes through here too. */
export async function request(start: URL, access: Access, options: HttpRequest): Promise<HttpAnswer> {
  const answer = await exchange(start, access, { patient: true, ...options });
  const { status, url, headers } = answer;
  if (status < 300) return { ...answer, found: true };
  if (status === 404 || status === 410) return { ...answer, found: false, body: Buffer.alloc(0) };
  const proxy = url.protocol === 'http:' && proxyFor(access.proxy, url);
  // A proxy adds Via to what it passes on. Without that, nothing tells whose answer this is.
  if (status === 403 && proxy && !headers['via']) {
    throw new Unavailable(
      `${proxyName(proxy)}, or ${url.host} behind it, answered 403`,
      undefined,
      `Have the proxy allow ${url.hostname}, or add that to NO_PROXY. If it allows it already, the host itself refuses access.`,
    );
  }
  if (status === 401 || status === 403) throw denied(url.host);
  throw new BadStatus(`${hostAndWay(url, access)} answered ${status}`);
}
