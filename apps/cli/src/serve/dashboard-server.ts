import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { createRequire } from 'node:module';
import { proxyDefaultAgents, readTls, type Service } from '@forkless/service';
import { dashboardEnvironment, installPath, type Settings } from '@forkless/settings';
import proxyAddress from '@fastify/proxy-addr';

// Next's own types would redefine process.env for the whole workspace.
type Next = (options: { dev: false; dir: string; hostname: string; port: number }) => {
  prepare(): Promise<void>;
  getRequestHandler(): (request: IncomingMessage, response: ServerResponse) => Promise<void>;
};

export async function startDashboard(settings: Settings): Promise<Service> {
  Object.assign(process.env, dashboardEnvironment(settings), { NODE_ENV: 'production' });
  // next-auth calls the sign-on provider with node:http. The API is called with fetch, which stays direct.
  await proxyDefaultAgents(settings.proxy);
  // Next reads the environment as it loads.
  const next = createRequire(import.meta.url)('next') as Next;
  const app = next({
    dev: false,
    dir: installPath('apps/dashboard'),
    hostname: settings.listen,
    port: settings.dashboardPort,
  });
  await app.prepare();

  const handle = app.getRequestHandler();
  const isTrusted = proxyAddress.compile(settings.trustedProxies);
  const listener = (request: IncomingMessage, response: ServerResponse): void => {
    request.headers['x-forkless-client-ip'] = proxyAddress(request, isTrusted);
    void handle(request, response);
  };
  const tls = readTls(settings);
  const server = tls ? createTlsServer(tls, listener) : createServer(listener);
  await once(server.listen(settings.dashboardPort, settings.listen), 'listening');

  return {
    async stop() {
      const closed = once(server.close(), 'close');
      // A browser holds sockets open on which it has sent nothing, and those never count as idle.
      setTimeout(() => server.closeAllConnections(), 2000).unref();
      await closed;
    },
  };
}
