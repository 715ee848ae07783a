import { type ApiClient, createClient } from '@forkless/contracts';
import { freePort } from '@forkless/postgres';
import { installPath } from '@forkless/settings';
import { CLOSED_URL, testDatabase } from './database';
import { tempDir } from './files';
import { type Daemon, run, type RunResult, startDaemon, succeeded } from './run';
import { currentTier, requireTier } from './tier';
import { waitFor } from './wait-for';

export const forklessBin = installPath('bin/forkless.js');

export interface Forkless {
  readonly url: string;
  readonly dashboardUrl: string;
  readonly env: Record<string, string>;
  readonly server: Daemon;
  createOrg(slug: string): Promise<{ token: string; api: ApiClient }>;
  /** The `host` and `credentials` blocks for `<label>.forkless.localhost`. */
  cliConfig(label: string, token: string): string;
  netrc(token: string): string;
  cli(...args: string[]): Promise<RunResult>;
  stop(): Promise<number | null>;
}

export interface ForklessOptions {
  readonly env?: Readonly<Record<string, string>>;
  readonly dashboard?: boolean;
  /** Whether it runs a Postgres of its own, which takes seconds to create. In a spec the default is the shared one. */
  readonly embedded?: boolean;
  /** Another installation's `forkless`. */
  readonly bin?: string;
}

/** Settings for an instance of its own that can reach nothing but loopback. */
export async function instanceEnv(
  env: Readonly<Record<string, string>> = {},
): Promise<Record<string, string>> {
  return {
    PATH: process.env['PATH'] ?? '',
    HOME: tempDir(),
    FORKLESS_DATA_DIR: tempDir(),
    FORKLESS_PORT: String(await freePort()),
    FORKLESS_DASHBOARD_PORT: String(await freePort()),
    FORKLESS_UPSTREAM: CLOSED_URL,
    FORKLESS_PROVIDER_REGISTRY: CLOSED_URL,
    ...env,
  };
}

/** Runs `forkless serve` with these arguments, until it says that it is ready. */
export async function serve(
  env: Record<string, string>,
  args: string[] = [],
  bin = forklessBin,
): Promise<Daemon> {
  requireTier('e2e');
  const server = startDaemon(process.execPath, [bin, 'serve', ...args], { env, cwd: env['HOME'] });
  await waitFor(() => !server.running() || server.log().includes(' is ready'));
  if (!server.running()) throw new Error(`forkless serve ended:\n${server.log()}`);
  return server;
}

/** The built product, as a user runs it. */
export async function startForkless(options: ForklessOptions = {}): Promise<Forkless> {
  const { dashboard = false, embedded = !currentTier, bin = forklessBin } = options;
  const env = await instanceEnv({ FORKLESS_DASHBOARD: String(dashboard), ...options.env });
  if (!embedded) env['DATABASE_URL'] ??= await testDatabase();
  return describeInstance(env, await serve(env, [], bin), bin);
}

/** What `forkless admin create-org` does, without the time that a process takes to start. */
async function createOrganizationIn(databaseUrl: string, organization: { slug: string; ownerEmail: string }) {
  // Loaded here, so that the other helpers work before the Prisma client is generated.
  const { Database } = await import('@forkless/db');
  const { createOrganization } = await import('@forkless/accounts');
  const db = new Database(databaseUrl);
  return createOrganization(db, organization).finally(() => db.$disconnect());
}

export function describeInstance(env: Record<string, string>, server: Daemon, bin = forklessBin): Forkless {
  const url = env['FORKLESS_PUBLIC_URL'] ?? `http://127.0.0.1:${env['FORKLESS_PORT']}`;
  const cli = (...args: string[]): Promise<RunResult> => run(process.execPath, [bin, ...args], { env });
  return {
    url,
    dashboardUrl: env['FORKLESS_DASHBOARD_URL'] ?? `http://127.0.0.1:${env['FORKLESS_DASHBOARD_PORT']}`,
    env,
    server,
    cli,
    stop: () => server.stop(),
    async createOrg(slug) {
      const ownerEmail = `owner@${slug}.example`;
      const databaseUrl = env['DATABASE_URL'];
      const { token } = databaseUrl
        ? await createOrganizationIn(databaseUrl, { slug, ownerEmail })
        : (JSON.parse(
            succeeded(await cli('admin', 'create-org', slug, '--owner', ownerEmail, '--json')).stdout,
          ) as { token: string });
      return { token, api: createClient({ baseUrl: `${url}/api/v1`, token }) };
    },
    cliConfig: (label, token) => `host "${label}.forkless.localhost" {
  services = { "modules.v1" = "${url}/_/${label}/v1/modules/" }
}
credentials "${label}.forkless.localhost" { token = "${token}" }
`,
    netrc: (token) => `machine ${new URL(url).host} login forkless password ${token}\n`,
  };
}
