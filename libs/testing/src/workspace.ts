import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLOSED_URL } from './database';
import { tempDir, writeFiles } from './files';
import { run, type RunResult, succeeded } from './run';
import { startProviders } from './running-providers';
import { providerMirror, toolPath } from './tools';

export const clients = ['terraform', 'tofu'] as const;
export type Client = (typeof clients)[number];

/**
 * A real AWS provider that plans without an account or a network. Its requests go to the workspace's AWS_ENDPOINT_URL.
 * An `endpoints` block would do the same, but the provider takes seconds to validate one.
 */
export const offlineAwsProvider = `provider "aws" {
  region                      = "eu-west-1"
  access_key                  = "test"
  secret_key                  = "test"
  max_retries                 = 1
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}
`;

export interface WorkspaceOptions {
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
  readonly env?: Readonly<Record<string, string>>;
  /** Added to the home folder's `.terraformrc`, which both clients read. */
  readonly cliConfig?: string;
  readonly netrc?: string;
  /**
   * Providers that run once for all of the workspace's commands, which suits those that have one configuration in it.
   * Otherwise `init` hashes the whole provider, 1.3 GB for AWS, and a plan starts it three times.
   */
  readonly runningProviders?: readonly string[];
}

export interface Workspace {
  readonly dir: string;
  readonly home: string;
  readonly env: Record<string, string>;
  run(...args: string[]): Promise<RunResult>;
  /** As `run`, but throws unless the client succeeds. */
  ok(...args: string[]): Promise<RunResult>;
}

/** A configuration folder and a home of its own, for a real client that can reach nothing but loopback. */
export function workspace(client: Client, options: WorkspaceOptions = {}): Workspace {
  const dir = writeFiles(tempDir(), options.files ?? {});
  const home = writeFiles(tempDir(), {
    '.terraformrc': `provider_installation {\n  filesystem_mirror {\n    path = "${providerMirror}"\n  }\n}\n${options.cliConfig ?? ''}`,
    ...(options.netrc && { '.netrc': options.netrc }),
  });
  if (options.netrc) chmodSync(join(home, '.netrc'), 0o600);
  const env = {
    PATH: process.env['PATH'] ?? '',
    HOME: home,
    CHECKPOINT_DISABLE: '1',
    // Go collects garbage less often. A provider's schema is a large heap to go through each time.
    GOGC: '400',
    TF_INPUT: '0',
    TF_CLI_ARGS: '-no-color',
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_ENDPOINT_URL: CLOSED_URL,
    // Go sends nothing for loopback through a proxy, and everything else dies at this closed port.
    HTTP_PROXY: CLOSED_URL,
    HTTPS_PROXY: CLOSED_URL,
    // For `forkless`, when it runs in this environment.
    NO_PROXY: '127.0.0.1',
    ...options.env,
  };
  let providers: Promise<string> | undefined;
  const runClient = async (...args: string[]): Promise<RunResult> => {
    const program = toolPath(client);
    if (options.runningProviders) providers ??= startProviders(options.runningProviders, env);
    const result = await run(program, args, {
      cwd: dir,
      env: { ...env, TF_REATTACH_PROVIDERS: await providers },
    });
    if (args[0] === 'init') dropProviderHashes(dir);
    return result;
  };
  return { dir, home, env, run: runClient, ok: async (...args) => succeeded(await runClient(...args)) };
}

/** With hashes in the lock file, every later command first reads the whole of each provider. */
function dropProviderHashes(dir: string): void {
  const lock = join(dir, '.terraform.lock.hcl');
  if (existsSync(lock))
    writeFileSync(lock, readFileSync(lock, 'utf8').replace(/ {2}hashes = \[[^\]]*\]\n/g, ''));
}
