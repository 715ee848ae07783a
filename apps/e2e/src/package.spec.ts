import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installPath, loadSettings } from '@forkless/settings';
import {
  gitUpstream,
  run,
  startForkless,
  succeeded,
  tempDir,
  toolPath,
  workspace,
  writeFiles,
} from '@forkless/testing';
import { CLUSTER, clusterModule, moduleCall, patchedNodeGroup, SIZE_RULE } from './fixtures/cluster-module';

it('runs the main job and the dashboard from its tarball, installed outside the checkout', async () => {
  const dir = writeFiles(tempDir(), { 'package.json': '{}' });
  const npm = async (cwd, ...args) =>
    succeeded(await run('npm', [...args, '--ignore-scripts', '--loglevel=error'], { cwd }));
  const tarball = (await npm(installPath(), 'pack', '--pack-destination', dir)).stdout
    .trim()
    .split('\n')
    .at(-1);
  await npm(dir, 'install', `./${tarball}`, '--prefer-offline', '--no-audit', '--no-fund');

  const forkless = await startForkless({
    bin: join(dir, 'node_modules/.bin/forkless'),
    dashboard: true,
    embedded: true,
    env: { FORKLESS_UPSTREAM: gitUpstream({ [CLUSTER]: { '1.0.0': clusterModule } }).url },
  });
  const { token } = await forkless.createOrg('acme');
  const ws = workspace('terraform', {
    netrc: forkless.netrc(token),
    files: {
      'main.tf':
        moduleCall('cluster', `${forkless.url}/_/soc2/${CLUSTER}?add_rules=${SIZE_RULE}`) +
        moduleCall('plain', `${forkless.url}/${CLUSTER}?add_rules=${SIZE_RULE}`) +
        moduleCall('hello', `${forkless.url}/forkless/hello/null`),
    },
  });
  await ws.ok('get');
  const file = (path) => readFileSync(join(ws.dir, '.terraform/modules', path), 'utf8');
  expect(file('plain/modules/node-group/main.tf')).toBe(patchedNodeGroup);
  expect(file('cluster/main.tf')).toContain("Control 's3_bucket_");

  const page = await (await fetch(`${forkless.dashboardUrl}/rules/${SIZE_RULE}`)).text();
  expect(page).toContain('aws_eks_node_group');
  const [script] = /\/_next\/static\/[^"]+\.js/.exec(page)!;
  for (const path of [script, '/playground', '/api/auth/csrf']) {
    expect({ path, status: (await fetch(forkless.dashboardUrl + path)).status }).toEqual({
      path,
      status: 200,
    });
  }
}, 420_000);

it('has a compose file with the whole scaled-out shape', async () => {
  const { stdout } = succeeded(
    await run(toolPath('docker-compose'), ['config', '--format', 'json'], { cwd: installPath() }),
  );
  const { services } = JSON.parse(stdout);
  expect(Object.keys(services).sort()).toEqual([
    'api',
    'bucket',
    'dashboard',
    'postgres',
    'proxy',
    'redis',
    's3',
    'worker',
  ]);
  for (const part of ['api', 'worker', 'dashboard']) {
    expect(services[part].command).toEqual(['serve', part]);
    expect(loadSettings(services[part].environment)).toMatchObject({
      redisUrl: 'redis://redis:6379',
      s3: { bucket: 'forkless' },
    });
  }
});
