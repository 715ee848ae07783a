import { clients, CLOSED_URL, workspace, writeFiles } from '@forkless/testing';
import { configMap, deployment, startCluster } from './fixtures/situations/cluster';
import { moduleWith } from './fixtures/situations/modules';
import { moduleCall, planChanges } from './fixtures/situations/plan';

const provider = (host: string) => `provider "kubernetes" {\n  host = "${host}"\n}\n`;
const adopt = (address: string, name: string) => `import {\n  to = ${address}\n  id = "default/${name}"\n}\n`;

describe.each(clients)('with %s and the Kubernetes provider', (client) => {
  it('a module with its own provider takes for_each only with provider_remove_blocks', async () => {
    const cluster = await startCluster([configMap('red'), configMap('red-quota')]);
    const call = (providers = '') => `${provider(cluster)}
      module "team" {
        source   = "./team"
        for_each = toset(["red", "blue"])
        name     = each.key
        host     = "${CLOSED_URL}"
        ${providers}
      }`;
    const root = workspace(client, {
      files: { 'main.tf': call(), 'team/main.tf': moduleWith('config-map') },
    });
    const refused = await root.run('init');
    expect(refused.code).toBe(1);
    expect(refused.output).toContain('Module is incompatible with count, for_each');

    const address = (team: string, name: string) => `module.team["${team}"].kubernetes_config_map_v1.${name}`;
    writeFiles(root.dir, {
      'main.tf': call('providers = { kubernetes = kubernetes, kubernetes.admin = kubernetes }'),
      'team/main.tf': moduleWith('config-map', 'provider_remove_blocks'),
      // Only the caller's provider can read these: the host that the module is given does not answer.
      'imports.tf': adopt(address('red', 'settings'), 'red') + adopt(address('red', 'quota'), 'red-quota'),
    });
    await root.ok('init');
    expect(await planChanges(root)).toMatchObject({
      [address('red', 'settings')]: { actions: ['no-op'] },
      [address('red', 'quota')]: { actions: ['no-op'] },
      [address('blue', 'settings')]: { actions: ['create'] },
      [address('blue', 'quota')]: { actions: ['create'] },
    });
  });

  it("a release undoes an autoscaler's 9 replicas, but not with kubernetes_ignore_replicas", async () => {
    const calls = [
      { name: 'upstream', rules: [], replicas: 2, planned: '2' },
      { name: 'unset', rules: [], replicas: null, planned: '9' },
      { name: 'patched', rules: ['kubernetes_ignore_replicas'], replicas: 2, planned: '9' },
    ];
    const address = (name: string) => `module.${name}.kubernetes_deployment_v1.this`;
    const cluster = await startCluster(calls.map(({ name }) => deployment(name, 'web:1', 9)));
    const files: Record<string, string | Uint8Array> = { 'main.tf': provider(cluster) };
    for (const { name, rules, replicas } of calls) {
      files[`${name}/main.tf`] = moduleWith('deployment', ...rules);
      files[`${name}.tf`] = moduleCall(name, { name, image: 'web:2', replicas }) + adopt(address(name), name);
    }
    const root = workspace(client, { files });
    await root.ok('init');

    const changes = await planChanges(root);
    const template = [{ spec: [{ container: [{ image: 'web:2' }] }] }];
    for (const { name, planned } of calls) {
      expect(changes[address(name)]).toMatchObject({
        actions: ['update'],
        after: { spec: [{ replicas: planned, template }] },
      });
    }
  });
});
