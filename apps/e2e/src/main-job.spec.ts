import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { clients, type Forkless, gitUpstream, startForkless, workspace } from '@forkless/testing';
import { CLUSTER, clusterModule, moduleCall, patchedNodeGroup, SIZE_RULE } from './fixtures/cluster-module';
import { admin } from './fixtures/download';
import { startScaledOut } from './fixtures/scaled-out';

const shapes = {
  'the embedded default': (env) => startForkless({ embedded: true, env }),
  'two APIs and two workers on Valkey and SeaweedFS': startScaledOut,
};

describe.each(Object.entries(shapes))('on %s', (_, start) => {
  let forkless: Forkless;
  let token: string;

  beforeAll(async () => {
    const upstream = gitUpstream({
      [CLUSTER]: { '1.0.0': clusterModule, '1.1.0': clusterModule, '2.0.0-rc1': clusterModule },
    });
    forkless = await start({ FORKLESS_UPSTREAM: upstream.url });
    ({ token } = await forkless.createOrg('acme'));
    await admin(forkless.url, token, 'PUT', '/orgs/acme/rulesets/sized', { rules: [{ rule: SIZE_RULE }] });
  });

  describe.each(clients)('%s', (client) => {
    let modules: string;
    const file = (path) => readFileSync(join(modules, path), 'utf8');
    const manifest = (call) => JSON.parse(file(`${call}/compliancetf-manifest.json`));

    beforeAll(async () => {
      const host = 'registry.forkless.localhost';
      const query = `?version=1.0.0&add_rules=${SIZE_RULE}`;
      const ws = workspace(client, {
        cliConfig: forkless.cliConfig('registry', token),
        netrc: forkless.netrc(token),
        files: {
          'main.tf': [
            moduleCall('url', `${forkless.url}/${CLUSTER}${query}`),
            moduleCall('url_sub', `${forkless.url}/${CLUSTER}//modules/node-group${query}`),
            moduleCall('url_prefixed', `${forkless.url}/_/registry/${CLUSTER}?add_rules=${SIZE_RULE}`),
            moduleCall('registry', `${host}/acme--sized/cluster/aws`, 'version = "~> 1.0.0"'),
            moduleCall('registry_sub', `${host}/acme--sized/cluster/aws//modules/node-group`),
            moduleCall('plain', `${host}/${CLUSTER}`, 'version = "1.0.0"'),
          ].join(''),
        },
      });
      await ws.ok('init');
      modules = join(ws.dir, '.terraform/modules');
    });

    it.each([
      ['url', '1.0.0'],
      ['url_sub', '1.0.0'],
      ['url_prefixed', '1.1.0'],
      ['registry', '1.0.0'],
      ['registry_sub', '1.1.0'],
    ])('installs the patched module for the call %s, at %s', (call, version) => {
      expect(file(`${call}/modules/node-group/main.tf`)).toBe(patchedNodeGroup);
      expect(file(`${call}/main.tf`)).toBe(clusterModule['main.tf']);
      expect(manifest(call)).toMatchObject({
        organization: 'acme',
        module: { version },
        operational_rules: [{ rule: SIZE_RULE, outcome: 'enforced' }],
        build: { files_modified: ['modules/node-group/main.tf'] },
      });
    });

    it('serves the upstream as it is when no rule applies', () => {
      expect(file('plain/modules/node-group/main.tf')).toBe(clusterModule['modules/node-group/main.tf']);
      expect(manifest('plain').operational_rules).toEqual([]);
    });

    it('keeps execute bits and resolves symlinks', () => {
      const link = lstatSync(join(modules, 'url/modules/node-group/drain.sh'));
      expect(link.isFile()).toBe(true);
      expect(link.mode & 0o100).toBe(0o100);
      expect(file('url/modules/node-group/drain.sh')).toBe(clusterModule['scripts/drain.sh'].content);
    });
  });
});
