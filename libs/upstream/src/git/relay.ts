import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Access } from '../net/guard';
import { type HttpAnswer, request } from '../net/http';
import { packageLimits } from '../package/limits';
import type { GitOptions } from './run-git';

const PASS_HEADER = 'x-forkless-relay';
const FORWARDED = ['accept', 'content-type', 'content-encoding', 'git-protocol', 'user-agent'];

export class NoRepository extends Error {
  override readonly name = 'NoRepository';
}

/**
 * Lets git reach an http(s) repository through a loopback relay on our own HTTP client. So the address guard,
 * redirects and limits hold for git as they do for archives, and git never sees a credential.
 */
export async function withRelay<T>(
  remote: URL,
  access: Access,
  signal: AbortSignal | undefined,
  use: (url: string, options: GitOptions) => Promise<T>,
): Promise<T> {
  const pass = randomUUID();
  let base = remote.href.replace(/\/+$/, '');
  let left: number = packageLimits.packedBytes.max;
  let fault: unknown;
  let latest: Promise<unknown> | undefined;

  const forward = async (incoming: IncomingMessage): Promise<HttpAnswer> => {
    const path = incoming.url ?? '/';
    const headers = Object.entries(incoming.headers).filter(([name]) => FORWARDED.includes(name));
    const answer = await request(new URL(base + path), access, {
      signal,
      limit: { ...packageLimits.packedBytes, max: left },
      headers: Object.fromEntries(headers),
      body: incoming.method === 'POST' ? await buffer(incoming) : undefined,
    });
    left -= answer.body.length;
    if (path.startsWith('/info/refs')) {
      if (!answer.found) throw new NoRepository();
      // As git does, go on where the first request was redirected to: the repository was renamed.
      base = answer.url.href.replace(/\/info\/refs(\?.*)?$/, '');
    }
    return answer;
  };

  const server = createServer((incoming, outgoing) => {
    if (incoming.headers[PASS_HEADER] !== pass) return void outgoing.writeHead(403).end();
    latest = forward(incoming).then(
      ({ found, headers, body }) =>
        outgoing
          .writeHead(found ? 200 : 404, { 'content-type': headers['content-type'] ?? 'text/plain' })
          .end(body),
      (error: unknown) => {
        fault ??= error;
        outgoing.writeHead(502).end();
      },
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    return await use(url, {
      signal,
      protocol: 'http',
      config: { 'http.extraHeader': `${PASS_HEADER}: ${pass}` },
    });
  } catch (error) {
    // When time is up, the request knows better than git what it was waiting for.
    if (signal?.aborted) await latest;
    throw fault ?? error;
  } finally {
    server.close().closeAllConnections();
  }
}
