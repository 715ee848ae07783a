import { CliError, messageOf } from '../errors';
import { routedFetch } from './routed-fetch';

export const TIMEOUT_MS = 30_000;

/** Names the server and the cause, where fetch says only "fetch failed". */
export function unreachable(url: string, error: unknown): CliError {
  const { name, cause } = error as { name?: string; cause?: NodeJS.ErrnoException & { cure?: string } };
  // A proxy's variable is malformed, or the proxy itself failed.
  if (name === 'StartupError') return new CliError(messageOf(error));
  if (cause?.cure) return new CliError(`Cannot reach ${url}: ${cause.message}. ${cause.cure}`);
  if (cause?.code === 'ERR_SSL_WRONG_VERSION_NUMBER') {
    return new CliError(
      `${url} does not speak HTTPS. For a plain HTTP server, write ${url.replace('https', 'http')}.`,
    );
  }
  const cure = /CERT|SELF_SIGNED|LEAF/.test(cause?.code ?? '')
    ? 'If a private authority issued its certificate, name that in NODE_EXTRA_CA_CERTS.'
    : 'Check the address, and that the server is running.';
  // Only a request that went through a proxy has `what`, which names the proxy too.
  const why = (error as { what?: string }).what || cause?.message || cause?.code || messageOf(error);
  return new CliError(`Cannot reach ${url}: ${why}. ${cure}`);
}

export const notForkless = (url: string): CliError =>
  new CliError(
    `${url} does not answer as a Forkless server. Give the registry's address, not the dashboard's.`,
  );

/** For what lies outside the admin API: discovery, keys and the token exchange. */
export async function request(url: string, init?: RequestInit): Promise<{ ok: boolean; body: unknown }> {
  const response = await routedFetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    (error: unknown) => {
      throw unreachable(new URL(url).origin, error);
    },
  );
  return { ok: response.ok, body: await response.json().catch(() => undefined) };
}
