import { createHash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { Settings } from '@forkless/settings';
import ipaddr from 'ipaddr.js';
import type { Metrics } from './metrics';

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

function maySeeMetrics({ headers, socket }: IncomingMessage, token: string | undefined): boolean {
  if (token) return timingSafeEqual(digest(headers.authorization ?? ''), digest(`Bearer ${token}`));
  return ipaddr.process(socket.remoteAddress ?? '0.0.0.0').range() === 'loopback';
}

export async function serveHealth(
  settings: Settings,
  { registry }: Metrics,
  whyNotReady: () => Promise<string | undefined>,
): Promise<Server> {
  const answer = async (request: IncomingMessage): Promise<[number, string]> => {
    const [path] = (request.url ?? '').split('?');
    if (path === '/healthz') return [200, 'ok'];
    if (path === '/readyz') {
      const reason = await whyNotReady();
      return reason ? [503, `not ready: ${reason}`] : [200, 'ready'];
    }
    if (path !== '/metrics') return [404, 'This port serves /healthz, /readyz and /metrics.'];
    if (!maySeeMetrics(request, settings.metricsToken))
      return [401, 'Send FORKLESS_METRICS_TOKEN as a Bearer token.'];
    return [200, await registry.metrics()];
  };
  const server = createServer((request, response) => {
    answer(request).then(
      ([status, body]) => response.writeHead(status, { 'content-type': registry.contentType }).end(body),
      () => response.writeHead(500).end(),
    );
  });
  await once(server.listen(settings.workerPort, settings.listen), 'listening');
  return server;
}
