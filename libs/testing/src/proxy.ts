import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { readFileSync } from 'node:fs';
import { freePort } from '@forkless/postgres';
import { onCleanUp } from './clean-up';
import { tempDir, writeFiles } from './files';
import { startDaemon } from './run';
import { serverPath } from './tools';
import { waitFor } from './wait-for';

export interface TestProxy {
  /** With the user and password, if it asks for them. */
  readonly url: string;
  /** HTTP_PROXY and HTTPS_PROXY. */
  readonly env: Record<string, string>;
  /** What it was asked, refused or not: `GET http://upstream.test/a`, or `CONNECT upstream.test:443`. */
  requests(): string[];
  stop(): Promise<unknown>;
}

interface Options {
  /** Names that only the proxy can resolve. Each leads, on any port, to the server on loopback at this URL. */
  readonly hosts?: Readonly<Record<string, string>>;
  /** As `user:password`, in letters and digits. */
  readonly credentials?: string;
  /** Hosts that it refuses. */
  readonly denied?: readonly string[];
}

/** Tinyproxy has no table of names. So all but 127.0.0.1 goes on to this parent, which reaches nothing but loopback. */
async function startResolver(hosts: Readonly<Record<string, string>>): Promise<number> {
  const portOf = (url: string) => Number(URL.parse(hosts[new URL(url).hostname] ?? '')?.port);
  const server = createServer((request, response) => {
    const { method, headers, url = '' } = request;
    const port = portOf(url);
    if (!port) return void response.writeHead(502).end();
    const path = url.replace(/^http:\/\/[^/]*/, '');
    const onward = forward({ host: '127.0.0.1', port, method, path, headers, agent: false }, (answer) =>
      pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.headers), () => undefined),
    );
    request.pipe(onward.on('error', () => response.destroy()));
  }).on('connect', ({ url }, client) => {
    const port = portOf(`http://${url}`);
    client.on('error', () => undefined);
    if (!port) return void client.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
    const target = connect(port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    pipeline(client, target, client, () => undefined);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

/** A real forward proxy, Tinyproxy, on loopback. */
export async function startProxy({ hosts = {}, credentials, denied = [] }: Options = {}): Promise<TestProxy> {
  const port = await freePort();
  const dir = tempDir();
  const config = [
    `Port ${port}`,
    'Listen 127.0.0.1',
    'Timeout 60',
    'LogLevel Info',
    `LogFile "${join(dir, 'log')}"`,
    `Filter "${join(dir, 'denied')}"`,
    `Upstream http 127.0.0.1:${await startResolver(hosts)}`,
    'Upstream none "127.0.0.1"',
    credentials ? `BasicAuth ${credentials.replace(':', ' ')}` : '',
  ];
  writeFiles(dir, {
    config: `${config.join('\n')}\n`,
    denied: denied.map((host) => `^${host}$\n`).join(''),
  });
  const daemon = startDaemon(serverPath('tinyproxy'), ['-d', '-c', join(dir, 'config')]);
  // An orderly stop would wait for open tunnels.
  const stop = () => daemon.stop('SIGKILL');
  onCleanUp(stop);
  const log = () => readFileSync(join(dir, 'log'), 'utf8');
  await waitFor(() => !daemon.running() || log().includes('Accepting connections'));
  if (!daemon.running()) throw new Error(`Tinyproxy ended:\n${daemon.log()}`);
  const url = `http://${credentials ? `${credentials}@` : ''}127.0.0.1:${port}`;
  return {
    url,
    env: { HTTP_PROXY: url, HTTPS_PROXY: url },
    requests: () =>
      [...log().matchAll(/Request \(file descriptor \d+\): (\S+ \S+)/g)].map(([, line = '']) => line),
    stop,
  };
}
