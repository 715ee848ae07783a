import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { CliError } from '../errors';

const WAIT_MINUTES = 10;

/** Waits on loopback for the browser to come back from the consent page. */
export async function listenForCode(
  ports: readonly [number, number],
  state: string,
): Promise<{ redirectUri: string; code: Promise<string> }> {
  const server = createServer();
  const port = await listen(server, ports);
  const code = new Promise<string>((resolve, reject) => {
    const late = `Nobody signed in within ${WAIT_MINUTES} minutes. Run \`forkless login\` again, or use --token.`;
    setTimeout(() => reject(new CliError(late)), WAIT_MINUTES * 60_000).unref();

    server.on('request', ({ url = '' }, response) => {
      const query = new URLSearchParams(url.split('?')[1]);
      response.setHeader('content-type', 'text/plain; charset=utf-8');
      if (query.get('state') !== state) {
        response.writeHead(400).end('This is not the sign-in that forkless is waiting for.');
        return;
      }
      const given = query.get('code');
      response.end(given ? 'Signed in. Go back to your terminal.' : 'The sign-in was declined.', () => {
        if (given) resolve(given);
        else reject(new CliError('The sign-in was declined in the browser. Nothing was changed.'));
      });
    });
  }).finally(() => server.close().closeAllConnections());
  return { redirectUri: `http://localhost:${port}/login`, code };
}

async function listen(server: Server, [low, high]: readonly [number, number]): Promise<number> {
  for (let port = low; port <= high; port++) {
    try {
      await once(server.listen(port, '127.0.0.1'), 'listening');
      return port;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
  throw new CliError(
    `Ports ${low} to ${high} are all in use, and the sign-in needs one. Free one, or use --token.`,
  );
}
