import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { StartupError } from '@forkless/settings';
import pg from 'pg';
import { clusterBinDir, createCluster, DATABASE_USER, spawnOnCluster } from './cluster-folder';
import { freePort } from './free-port';
import { claimCluster, clearLeftovers } from './leftovers';

export interface EmbeddedOptions {
  readonly dir: string;
  readonly password: string;
  /** False skips fsync, for databases that are thrown away. */
  readonly durable: boolean;
  readonly maxConnections?: number;
}

/** A real Postgres server on loopback, which comes back if it dies and never outlives its owner. */
export class EmbeddedPostgres {
  readonly url: string;
  private server: ChildProcess | undefined;
  private stopped = false;

  private constructor(
    private readonly options: EmbeddedOptions,
    private readonly binDir: string,
    private readonly port: number,
  ) {
    // It has no TLS, whatever PGSSLMODE says for the user's other databases.
    this.url = `postgresql://${DATABASE_USER}:${options.password}@127.0.0.1:${port}/postgres?sslmode=disable`;
  }

  static async start(options: EmbeddedOptions): Promise<EmbeddedPostgres> {
    claimCluster(options.dir);
    const binDir = clusterBinDir(options.dir);
    if (!existsSync(options.dir)) await createCluster(binDir, options.dir, options.password, options.durable);
    const postgres = new EmbeddedPostgres(options, binDir, await freePort());
    await postgres.launch();
    return postgres;
  }

  async stop(): Promise<void> {
    this.stopped = true;
    if (!this.server || !isRunning(this.server)) return;
    this.server.kill('SIGINT');
    await once(this.server, 'exit');
  }

  private async launch(): Promise<void> {
    const { dir, durable, maxConnections } = this.options;
    await clearLeftovers(dir);
    if (this.stopped) return;
    const settings = {
      port: this.port,
      listen_addresses: '127.0.0.1',
      unix_socket_directories: '',
      fsync: durable,
      // Failed statements would put users' values in the log.
      log_min_error_statement: 'panic',
      log_checkpoints: false,
      jit: false,
      ...(maxConnections && { max_connections: maxConnections }),
    };
    const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
    const log = openSync(`${dir}.log`, 'a', 0o600);
    const server = spawnOnCluster(join(this.binDir, 'postgres'), dir, (path) => ['-D', path, ...flags], log);
    closeSync(log);
    this.server = server;
    stopWhenWeDie(server);
    await this.untilAccepting(server);
    server.once('exit', () => void this.relaunch());
  }

  private async relaunch(): Promise<void> {
    if (this.stopped) return;
    await this.launch().catch(async (error: Error) => {
      console.error(error.message);
      await setTimeout(2000);
      await this.relaunch();
    });
  }

  private async untilAccepting(server: ChildProcess): Promise<void> {
    while (isRunning(server)) {
      const client = new pg.Client(this.url).on('error', () => undefined);
      try {
        await client.connect();
        return await client.end();
      } catch (error) {
        if ((error as pg.DatabaseError).code === '28P01') {
          await this.stop();
          throw new StartupError(
            `The database in ${this.options.dir} refuses its password. Restore the whole data folder from one backup.`,
          );
        }
        await setTimeout(50);
      }
    }
    const lastLines = readFileSync(`${this.options.dir}.log`, 'utf8').split('\n').slice(-6).join('\n');
    throw new StartupError(`Postgres did not start. ${this.options.dir}.log ends:\n${lastLines}`);
  }
}

const isRunning = (child: ChildProcess): boolean => child.exitCode === null && child.signalCode === null;

/** A shell waits on a pipe from us, which closes however we end, `kill -9` included. */
function stopWhenWeDie(server: ChildProcess): void {
  const guard = spawn('sh', ['-c', 'read _; kill -INT "$0"', String(server.pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  server.once('exit', () => guard.kill('SIGKILL'));
}
