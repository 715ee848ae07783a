import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { clients, fakeRegistry, type Forkless, startForkless, workspace } from '@forkless/testing';
import { CLUSTER, clusterModule, moduleCall } from './fixtures/cluster-module';

const HOST = 'registry.forkless.localhost';
const BROKEN = 'acme/broken/aws';
let forkless: Forkless;
let upstream: Awaited<ReturnType<typeof fakeRegistry>>;
let token: string;

beforeAll(async () => {
  const flaky = clients.flatMap((client) => ['url', 'registry'].map((form) => `acme/${client}-${form}/aws`));
  upstream = await fakeRegistry({
    [CLUSTER]: { '1.0.0': clusterModule },
    [BROKEN]: { '1.0.0': { 'main.tf': 'variable "a" {}\n\nresource "x" "y" {\n  a =\n}\n' } },
    ...Object.fromEntries(
      flaky.map((module) => [module, { '1.0.0': { 'main.tf': '' }, '2.0.0': { 'main.tf': '' } }]),
    ),
  });
  forkless = await startForkless({ env: { FORKLESS_UPSTREAM: upstream.url } });
  ({ token } = await forkless.createOrg('acme'));
});

afterEach(() => {
  upstream.fault = null;
});

describe.each(clients)('what the person who ran `%s init` reads', (client) => {
  const configure = (source, version, secret) =>
    workspace(client, {
      files: { 'main.tf': moduleCall('it', source, version ? `version = "${version}"` : '') },
      cliConfig: forkless.cliConfig('registry', secret ?? '').replace(secret ? '' : /credentials.*/, ''),
      netrc: secret ? forkless.netrc(secret) : undefined,
    });
  const urlForm = (rest, secret = token) => configure(`${forkless.url}/${rest}`, undefined, secret);
  const registryForm = (module, version, secret = token) => configure(`${HOST}/${module}`, version, secret);

  async function refusal(ws) {
    const { code, output } = await ws.run('init');
    expect(code).toBe(1);
    expect(existsSync(join(ws.dir, '.terraform/modules/it/main.tf'))).toBe(false);
    return output;
  }

  it.each([
    ['no token', () => urlForm(CLUSTER, null), [/token/i, /\.netrc/]],
    ['a wrong token', () => urlForm(CLUSTER, 'wrong'), [/token/i, /\.netrc/]],
    [
      'an unknown rule',
      () => urlForm(`${CLUSTER}?add_rules=eks_node_group_set_desired_sise`),
      [/Did you mean \W?eks_node_group_set_desired_size/i, /See 127\.0\.0\.1:\d+\/rules/],
    ],
    ['an unknown parameter', () => urlForm(`${CLUSTER}?add_rule=x`), [/Did you mean \W?add_rules/i]],
    ['an unknown module', () => urlForm('acme/nothing/aws'), [/ERROR 404.*acme\/nothing\/aws/]],
    ['an unknown version', () => urlForm(`${CLUSTER}?version=1.0.1`), [/ERROR 404.*1\.0\.1.*1\.0\.0/]],
    ['a range', () => urlForm(`${CLUSTER}?version=~>1.0`), [/range/, /registry form/]],
    [
      'a submodule after the query',
      () => urlForm(`${CLUSTER}?version=1.0.0//modules/node-group`),
      [/before the/],
    ],
    ['HCL that does not parse', () => urlForm(BROKEN), [/main\.tf.{1,8}4/]],
  ])('in the URL form, for %s', async (_, configuration, expected) => {
    const output = await refusal(configuration());
    for (const pattern of expected) expect(output).toMatch(pattern);
  });

  it.each([
    ['no token', () => registryForm(CLUSTER, '1.0.0', null), [/401.*token.*login/i]],
    ['a wrong token', () => registryForm(CLUSTER, '1.0.0', 'wrong'), [/401.*token.*login/i]],
    ['an unknown ruleset', () => registryForm('acme--nothing/cluster/aws', '1.0.0'), [/ruleset \W?nothing/i]],
    ['an unknown module', () => registryForm('acme/nothing/aws', '1.0.0'), [/Module not found/]],
    ['an unknown version', () => registryForm(CLUSTER, '1.0.1'), [/newest available version is 1\.0\.0/]],
    ['HCL that does not parse', () => registryForm(BROKEN, '1.0.0'), [/main\.tf.{1,8}4/]],
  ])('in the registry form, for %s', async (_, configuration, expected) => {
    const output = await refusal(configuration());
    for (const pattern of expected) expect(output).toMatch(pattern);
  });

  it.each([
    ['url', (module, version) => urlForm(`${module}?version=${version}`)],
    ['registry', (module, version) => registryForm(module, version)],
  ])('in the %s form, while the upstream is down and after', async (form, configuration) => {
    const module = `acme/${client}-${form}/aws`;
    upstream.fault = 'down';
    expect(await refusal(configuration(module, '1.0.0'))).toMatch(/upstream.*again/i);

    upstream.fault = null;
    await configuration(module, '1.0.0').ok('init');

    upstream.fault = 'down';
    await configuration(module, '1.0.0').ok('init');
    expect(await refusal(configuration(module, '2.0.0'))).toMatch(/upstream.*again/i);

    upstream.fault = null;
    await configuration(module, '2.0.0').ok('init');
  });
});
