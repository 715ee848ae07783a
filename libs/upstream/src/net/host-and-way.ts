import { proxyName } from '@forkless/service';
import { proxyFor } from '@forkless/settings';
import type { Access } from './guard';

/** A host as a message names it. Where a proxy is on the way, the fault may be that one's. */
export function hostAndWay(url: URL, access: Access): string {
  const proxy = proxyFor(access.proxy, url);
  return proxy ? `${url.host} through ${proxyName(proxy)}` : url.host;
}
