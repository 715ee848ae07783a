import {
  clients,
  type Forkless,
  gitUpstream,
  offlineAwsProvider,
  startForkless,
  type Workspace,
  workspace,
} from '@forkless/testing';
import { CLUSTER, clusterModule, moduleCall, SIZE_RULE } from './fixtures/cluster-module';

let forkless: Forkless;
let token: string;

beforeAll(async () => {
  const upstream = gitUpstream({ [CLUSTER]: { '1.0.0': clusterModule } });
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
