import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { approveWaiver, createTeam, createToken, requestWaiver } from '@forkless/contracts';
import {
  clients,
  type Forkless,
  gitUpstream,
  offlineAwsProvider,
  startForkless,
  type Workspace,
  workspace,
} from '@forkless/testing';
import { bucketModule, BUCKETS } from './fixtures/bucket-module';
import { CLUSTER, clusterModule, moduleCall, SIZE_RULE } from './fixtures/cluster-module';
import { plan, resourceAt } from './fixtures/controls/plans';
import { refreshed, tenant } from './fixtures/policy-modules';

const FIXED = 'example/fixed-buckets/aws';
let forkless: Forkless;
let token: string;

beforeAll(async () => {
  const upstream = gitUpstream({
    [CLUSTER]: { '1.0.0': clusterModule },
    [BUCKETS]: { '1.0.0': bucketModule },
    [FIXED]: { '1.0.0': bucketModule },
  });
  forkless = await startForkless({ env: { FORKLESS_UPSTREAM: upstream.url } });
  ({ token } = await forkless.createOrg('acme'));
});

function stateOf(client, calls) {
  const provider = `provider["${client === 'tofu' ? 'registry.opentofu.org' : 'registry.terraform.io'}/hashicorp/aws"]`;
  const resource = (module, type, name, attributes) => ({
    module,
    mode: 'managed',
    type,
    name,
    provider,
    instances: [{ schema_version: 0, attributes }],
  });
  const resources = calls.flatMap((call) => [
    resource(`module.${call}`, 'aws_s3_bucket', 'logs', {
      id: 'cluster-logs',
      bucket: 'cluster-logs',
      region: 'eu-west-1',
    }),
    resource(`module.${call}.module.nodes`, 'aws_eks_node_group', 'this', {
      id: 'cluster:nodes',
      region: 'eu-west-1',
      cluster_name: 'cluster',
      node_group_name: 'nodes',
      node_group_name_prefix: '',
      node_role_arn: 'arn:aws:iam::123456789012:role/nodes',
      subnet_ids: ['subnet-1'],
      ami_type: 'AL2023_x86_64_STANDARD',
      capacity_type: 'ON_DEMAND',
      disk_size: 20,
      resources: [],
      tags: {},
      tags_all: {},
      instance_types: ['t3.medium'],
      scaling_config: [{ min_size: 1, max_size: 9, desired_size: 2 }],
    }),
  ]);
  return JSON.stringify({ version: 4, serial: 1, lineage: 'test', terraform_version: '1.5.0', resources });
}

describe.each(clients)('%s, with the real AWS provider', (client) => {
  let ws: Workspace;

  beforeAll(async () => {
    const source = `${forkless.url}/${CLUSTER}?version=1.0.0`;
    ws = workspace(client, {
      runningProviders: ['aws'],
      netrc: forkless.netrc(token),
      files: {
        'main.tf':
          offlineAwsProvider +
          moduleCall('upstream', source, 'desired_size = 5') +
          moduleCall(
            'patched',
            `${source}&add_rules=${SIZE_RULE},lifecycle_prevent_destroy_data`,
            'desired_size = 5',
          ),
        'terraform.tfstate': stateOf(client, ['upstream', 'patched']),
      },
    });
    await ws.ok('init');
  });

  it('plans a change of desired_size with the rule, and none without', async () => {
    const { stdout } = await ws.ok('plan', '-refresh=false');
    const changeOf = (call) =>
      stdout.split(/^ {2}# (?=module)/m).find((part) => part.startsWith(`module.${call}.module.nodes`));
    expect(changeOf('patched')).toMatch(/will be updated in-place[^]*desired_size = 2 -> 5/);
    expect(changeOf('upstream')).toBeUndefined();
  });

  it('refuses to destroy the protected bucket, and only that one', async () => {
    const { code, output } = await ws.run('plan', '-destroy', '-refresh=false');
    expect(code).toBe(1);
    expect(output).toMatch(/module\.patched\.aws_s3_bucket\.logs has (lifecycle\.)?prevent_destroy set/);
    expect(output.match(/cannot be destroyed/g)).toHaveLength(1);
  });
});

describe('a waiver for one team and one bucket', () => {
  const DISABLED = 's3_bucket_logging_enabled';
  // Each control has a waiver of its own, so that one plan tries them all.
  const cases = [
    [DISABLED, { path: 'bucket', in: ['logs', '${file("x")}'] }, ['logs']],
    ['s3_bucket_versioning_enabled', { not: { path: 'bucket', in: ['invoices'] } }, ['logs']],
    ['s3_bucket_lifecycle_policy_enabled', { path: 'bucket', matches: '^[a-z]{4,5}$' }, ['logs']],
    ['s3_bucket_object_lock_enabled', { path: 'force_destroy', is: false }, ['logs']],
    ['s3_bucket_enforces_ssl', { path: 'tags.Stage', is: 'test' }, ['invoices']],
    ['s3_public_access_block_bucket', { path: 'bucket', set: false }, ['unnamed']],
    [
      's3_bucket_cross_region_replication_enabled',
      { every: 'grant', has: { path: 'type', is: 'Group' } },
      [],
    ],
  ];
  let insider;
  let outsider;

  beforeAll(async () => {
    const org = tenant('narrow', await forkless.createOrg('narrow'));
    await org.enforce({
      controls: cases.map(([id]) => id),
      control_overrides: [{ modules: [FIXED], mode: 'warn', fix: true }],
    });
    await org.call(createTeam, { body: { name: 'platform' } });
    insider = (await org.call(createToken, { body: { name: 'ci', kind: 'service', teams: ['platform'] } }))
      .token;
    outsider = org.token;
    for (const [target, where] of cases) {
      const body = {
        target,
        modules: [BUCKETS, FIXED],
        teams: ['plat*'],
        where,
        reason: 'Logs',
        expires_at: '2999-01-01',
      };
      const { id } = await org.call(requestWaiver, { body });
      await org.call(approveWaiver, { params: { id }, body: { automatic: target !== DISABLED } });
    }
  });

  const call = (name, module, query = '') =>
    moduleCall(name, `${forkless.url}/${module}?version=1.0.0${query}`);
  const checkout = (token, main = call('it', BUCKETS), options = {}) =>
    workspace('terraform', { netrc: forkless.netrc(token), files: { 'main.tf': main }, ...options });
  const disabling = () => call('it', BUCKETS, `&disable=${DISABLED}`);

  it('lets that bucket pass unfixed, and no other', async () => {
    const main = offlineAwsProvider + disabling() + call('fixed', FIXED);
    const ws = checkout(insider, main, { runningProviders: ['aws'] });
    await ws.ok('init');
    const { violations, otherErrors, created } = await plan(ws);
    expect(otherErrors).toEqual([]);
    const failing = violations.map(
      ({ control, file, line }) => `${control} ${resourceAt(readFileSync(join(ws.dir, file), 'utf8'), line)}`,
    );
    const passing = (id) =>
      ['logs', 'invoices', 'unnamed'].filter((name) => !failing.includes(`${id} ${name}`));
    expect(cases.map(([id]) => [id, passing(id)])).toEqual(cases.map(([id, , names]) => [id, names]));
    expect(created.filter((address) => address.includes('aws_s3_bucket_versioning.')).sort()).toEqual([
      expect.stringContaining('invoices'),
      expect.stringContaining('unnamed'),
    ]);
  });

  it("never gives the team's build to another caller, and refuses them `disable` with a cure", async () => {
    const exemptions = async (token) =>
      (await refreshed(checkout(token))).manifest.controls.flatMap(({ exemptions = [] }) => exemptions);
    expect(await exemptions(insider)).toContainEqual({
      where: cases[1][1],
      waiver: expect.objectContaining({ reason: 'Logs', teams: ['plat*'] }),
    });
    expect(await exemptions(outsider)).toEqual([]);
    const { output } = await checkout(outsider, disabling()).run('get');
    expect(output).toMatch(/only for the team plat\*, while you are in no team\. Take it out of disable/);
  });
});
