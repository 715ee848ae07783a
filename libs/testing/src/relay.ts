import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { freePort } from '@forkless/postgres';
import { onCleanUp } from './clean-up';

export interface Relay {
  /** The server's URL, with the relay's port. */
  readonly url: string;
  /** Closes every connection and refuses new ones, as a server that has ended does. */
  cut(): void;
  mend(): Promise<unknown>;
  /** Holds back all that either side sends, even its leaving. To each, the other looks stopped by SIGSTOP. */
  silence(): void;
  resume(): void;
  /** Silences the open connections for good and lets new ones work, as a failover does. */
  abandon(): void;
}

/** A way to a server on loopback, which a test can break without harming the server's other users. */
export async function relayTo(serverUrl: string): Promise<Relay> {
  const url = new URL(serverUrl);
  const [target, port] = [Number(url.port), await freePort()];
  const sockets: Socket[] = [];
  let abandoned = new Set<Socket>();
  let held: (() => unknown)[] | undefined;

  const forward = (from: Socket, to: Socket): void => {
    const pass = (step: () => unknown) => abandoned.has(from) || (held ? held.push(step) : step());
    sockets.push(from);
    from.on('data', (chunk) => pass(() => to.write(chunk)));
    for (const event of ['end', 'error']) from.on(event, () => pass(() => to.end()));
  };
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const upstream = connect({ port: target, host: url.hostname, allowHalfOpen: true, noDelay: true });
    forward(client, upstream);
    forward(upstream, client);
  });
  const mend = () => once(server.listen(port, '127.0.0.1'), 'listening');
  const cut = (): void => {
    server.close();
    for (const socket of sockets.splice(0)) socket.destroy();
  };
  await mend();
  onCleanUp(cut);
  url.port = String(port);
  return {
    url: url.href,
    cut,
    mend,
    silence: () => void (held ??= []),
    resume() {
      for (const step of held ?? []) step();
      held = undefined;
    },
    abandon: () => void (abandoned = new Set(sockets)),
  };
}
