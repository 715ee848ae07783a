import { tempDir } from './files';
import { startDaemon } from './run';
import { providerPath, REGISTRY_HOSTS } from './tools';
import { waitFor } from './wait-for';

type Env = Readonly<Record<string, string>>;

/** What a client tells a provider that it starts. The cookie is a constant of the plugin protocol. */
const PLUGIN_ENV = {
  TF_PLUGIN_MAGIC_COOKIE: 'd602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2',
  PLUGIN_PROTOCOL_VERSIONS: '5,6',
  TF_LOG_SDK: 'off',
  TF_LOG_PROVIDER: 'off',
};

async function startProvider(name: string, env: Env): Promise<object> {
  const provider = startDaemon(providerPath(name), [], { env: { ...env, ...PLUGIN_ENV, TMPDIR: tempDir() } });
  const [, version, socket] = await waitFor(() => /^1\|(\d)\|unix\|(.+)\|grpc\|/m.exec(provider.log()));
  // With `Test`, a client leaves the process running when it is done.
  return {
    Protocol: 'grpc',
    ProtocolVersion: Number(version),
    Pid: provider.pid,
    Test: true,
    Addr: { Network: 'unix', String: socket },
  };
}

/** Starts these providers, and gives the value of TF_REATTACH_PROVIDERS that leads both clients to them. */
export async function startProviders(names: readonly string[], env: Env): Promise<string> {
  const addresses: Record<string, object> = {};
  for (const name of names) {
    const address = await startProvider(name, env);
    for (const host of REGISTRY_HOSTS) addresses[`${host}/hashicorp/${name}`] = address;
  }
  return JSON.stringify(addresses);
}
