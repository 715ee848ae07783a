import { setFlagsFromString } from 'node:v8';
import { checkProxySettings, loadSettings, type Settings, StartupError } from '@forkless/settings';
import { isOutOfSpace } from './disk-space';

const DRAIN_LIMIT_MS = 25_000;

export interface Service {
  stop(): Promise<void>;
}

/**
 * The main function of a long-running process. It drains on SIGINT and SIGTERM, and when the
 * `forkless serve` that started it dies, so that a `kill -9` there leaves nothing holding a port.
 */
export function runService(start: (settings: Settings) => Promise<Service>): void {
  const started = Promise.resolve().then(() => {
    const settings = loadSettings();
    if (settings.proxy) checkProxySettings(settings.proxy);
    return start(settings);
  });
  started.then(onStarted, fail);
  // A closed terminal or a dead parent must not turn an orderly stop into a crash.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

  let stopping = false;
  const stop = (): void => {
    if (stopping) return;
    stopping = true;
    setTimeout(() => fail(new StartupError('Gave up waiting for work in progress.')), DRAIN_LIMIT_MS);
    started.then((service) => service.stop()).then(() => process.exit(0), fail);
  };
  process.on('SIGINT', stop).on('SIGTERM', stop).on('SIGHUP', stop).on('disconnect', stop);
  if (process.send && !process.connected) stop();
}

function onStarted(): void {
  // On a machine with much memory, V8 would let garbage reach several times what is alive.
  // Not set sooner: once a flag has changed, V8 rejects all bytecode that was made in advance, Node's own too.
  setFlagsFromString('--heap-growing-percent=30');
  if (process.connected) process.send?.('ready');
}

function fail(error: unknown): never {
  const { code, address, port } = error as { code?: string; address?: string; port?: number };
  if (code === 'EADDRINUSE') {
    console.error(
      `${address}:${port} is in use. Stop what listens there, or choose other ports with FORKLESS_PORT and FORKLESS_DASHBOARD_PORT.`,
    );
  } else if (isOutOfSpace(error)) {
    console.error(`A disk is full. Free some space, and start again.\n${(error as Error).message}`);
  } else {
    console.error(error instanceof StartupError ? error.message : error);
  }
  process.exit(1);
}
