import type { ForwardProxy } from '@forkless/settings';

/** The proxy's doing, not that of the host behind it. The message is a clause, and the cure a sentence. */
export class ProxyError extends Error {
  override readonly name = 'ProxyError';

  constructor(
    message: string,
    readonly cure: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export const proxyName = ({ origin }: ForwardProxy): string => `the proxy ${new URL(origin).host}`;

export function proxyUnreachable(proxy: ForwardProxy, cause: NodeJS.ErrnoException): ProxyError {
  return new ProxyError(
    `the connection to ${proxyName(proxy)} failed with ${cause.code ?? 'no answer'}`,
    `Check that the proxy runs, and that ${proxy.variable} has its scheme, host and port right.`,
    { cause },
  );
}

export function proxyRefusal(proxy: ForwardProxy, host: string, status: number): ProxyError {
  // Tinyproxy answers a wrong password with 401.
  if (status === 407 || status === 401) {
    return new ProxyError(
      `${proxyName(proxy)} ${proxy.authorization ? 'refused the' : 'asks for a'} user and password, with ${status}`,
      `Put ones that it accepts into ${proxy.variable}, before the host and percent-encoded.`,
    );
  }
  return new ProxyError(
    `${proxyName(proxy)} answered ${status} for ${host}`,
    status < 500
      ? `Have the proxy allow ${host}, or add that to NO_PROXY.`
      : `Try again shortly. If the proxy cannot reach ${host}, add that to NO_PROXY.`,
  );
}
