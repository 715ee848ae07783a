import type { Agent, AgentOptions, ClientRequest, IncomingMessage } from 'node:http';
import { isIPv6, type Socket } from 'node:net';
import { type ForwardProxy, proxyFor, type ProxySettings } from '@forkless/settings';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { proxyRefusal, proxyUnreachable } from './proxy-error';

type Target = Parameters<HttpsProxyAgent<string>['connect']>[1];

/** How Node hands a request to an agent. Its types leave that out. */
interface TakesRequests {
  addRequest(request: ClientRequest, target: Target): void;
}

const headersFor = ({ authorization }: ForwardProxy) =>
  authorization ? { 'Proxy-Authorization': authorization } : {};

/** An answer to plain http may be the proxy's own or the host's. These are the signs of the first. */
const isProxysOwn = ({ statusCode = 0, headers }: IncomingMessage): boolean =>
  statusCode === 407 ||
  (statusCode >= 400 &&
    ('x-squid-error' in headers ||
      /;\s*error=/.test(String(headers['proxy-status'])) ||
      /^tinyproxy\b/.test(String(headers['server']))));

/** For https: CONNECT, and then TLS with the host itself. */
class Tunnel extends HttpsProxyAgent<string> {
  constructor(
    private readonly via: ForwardProxy,
    { keepAlive, timeout }: AgentOptions,
  ) {
    super(via.origin, { keepAlive, timeout, noDelay: true, headers: headersFor(via) });
  }

  /** The library would pass a refusal off as the host's answer. */
  override async connect(request: ClientRequest, target: Target): Promise<Socket> {
    let status = 0;
    request.once('proxyConnect', ({ statusCode }: { statusCode: number }) => (status = statusCode));
    const socket = await super.connect(request, target).catch((cause: Error) => {
      throw status ? proxyRefusal(this.via, request.host, status) : proxyUnreachable(this.via, cause);
    });
    if (status === 200) return socket;
    socket.destroy();
    throw proxyRefusal(this.via, request.host, status);
  }
}

/**
 * For plain http: an ordinary request with the whole URL, since proxies tend to refuse CONNECT to port 80.
 * It keeps no connection, since some proxies close each one without saying so.
 */
class Forwarder extends HttpProxyAgent<string> {
  constructor(private readonly via: ForwardProxy) {
    super(via.origin, { noDelay: true, headers: headersFor(via) });
  }

  override connect(...[request, target]: Parameters<HttpProxyAgent<string>['connect']>): Promise<Socket> {
    // Ahead of the caller's own listener, so that it gets the error first.
    request.prependOnceListener('response', (response) => {
      if (!isProxysOwn(response)) return;
      request.emit('error', proxyRefusal(this.via, request.host, response.statusCode ?? 0));
      response.destroy();
    });
    return super.connect(request, target).catch((cause: Error) => {
      throw proxyUnreachable(this.via, cause);
    });
  }
}

/** Makes a direct agent hand over the requests that must go through the proxy. */
export function divertToProxy(
  agent: Agent,
  protocol: 'http:' | 'https:',
  proxies: ProxySettings,
  options: AgentOptions,
): void {
  const direct = agent as Agent & TakesRequests;
  const addDirectly = direct.addRequest.bind(direct);
  const secureEndpoint = protocol === 'https:';
  let proxied: Agent | undefined;
  direct.addRequest = (request, target) => {
    const host = isIPv6(request.host) ? `[${request.host}]` : request.host;
    const proxy = proxyFor(proxies, new URL(`${protocol}//${host}:${target.port}`));
    if (!proxy) return addDirectly(request, target);
    proxied ??= secureEndpoint ? new Tunnel(proxy, options) : new Forwarder(proxy);
    (proxied as Agent & TakesRequests).addRequest(request, { ...target, secureEndpoint } as Target);
  };
}
