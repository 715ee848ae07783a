import { clients, workspace, writeFiles, type Workspace } from '@forkless/testing';
import { judging } from './fixtures/judge';
import { LINKED_MODULES } from './fixtures/linked-modules';

const bucket = (name: string) => `module.bucket["${name}"].aws_s3_bucket.this[0]`;
const disk = (name: string) => `module.disk_${name}.aws_efs_file_system.this`;

const EXPECTED: Record<string, Record<string, string>> = {
  s3_bucket_versioning_enabled: { [bucket('a')]: 'pass', [bucket('b')]: 'fail', [bucket('c')]: 'fail' },
  s3_public_access_block_bucket: { [bucket('a')]: 'pass', [bucket('b')]: 'pass', [bucket('c')]: 'fail' },
  s3_bucket_logging_enabled: {
    [bucket('a')]: 'unknown',
    [bucket('b')]: 'unknown',
    [bucket('c')]: 'fail',
    [bucket('logs')]: 'pass',
  },
  s3_bucket_enforces_ssl: {
    [bucket('a')]: 'pass',
    [bucket('b')]: 'fail',
    [bucket('c')]: 'fail',
    [bucket('logs')]: 'unknown',
  },
  s3_bucket_policy_restrict_public_access: {
    'aws_s3_bucket_policy.document': 'pass',
    'aws_s3_bucket_policy.encoded': 'fail',
    'aws_s3_bucket_policy.template': 'pass',
    'aws_s3_bucket_policy.opaque': 'unknown',
  },
  vpc_flow_logs_enabled: { 'aws_vpc.this[0]': 'fail', 'aws_vpc.this[1]': 'pass', 'aws_vpc.this[2]': 'pass' },
  vpc_security_group_restrict_ingress_ssh_all: {
    'aws_security_group.open': 'fail',
    'aws_security_group.unsure': 'unknown',
    'aws_security_group.empty': 'pass',
  },
  efs_file_system_encrypted_with_cmk: {
    [disk('unset')]: 'fail',
    [disk('keyed')]: 'pass',
    [disk('later')]: 'fail',
  },
  efs_file_system_encrypt_data_at_rest: { [disk('unset')]: 'fail', [disk('later')]: 'unknown' },
  secretsmanager_secret_encrypted_with_kms_cmk: { 'aws_secretsmanager_secret.this': 'pass' },
  ec2_instance_uses_imdsv2: { 'aws_instance.this["latest"]': 'pass', 'aws_instance.this["pinned"]': 'fail' },
};

async function shown(tool: Workspace, ...args: string[]): Promise<unknown> {
  await tool.run('plan', '-out=plan', ...args);
  return JSON.parse((await tool.ok('show', '-json', 'plan')).stdout);
}

describe.each(clients)('a plan of %s', (client) => {
  describe('whose companions and policies cross modules', () => {
    let json: unknown;
    beforeAll(async () => {
      const tool = workspace(client, { files: LINKED_MODULES, runningProviders: ['aws'] });
      await tool.ok('init');
      json = await shown(tool);
    }, 300_000);

    it('is judged instance by instance', () => {
      const { plan, status } = judging(json, LINKED_MODULES);
      const verdicts = Object.entries(EXPECTED).map(([id, expected]) => [
        id,
        Object.fromEntries(Object.keys(expected).map((address) => [address, status(address, id)])),
      ]);
      expect(Object.fromEntries(verdicts)).toEqual(EXPECTED);
      expect(plan.incomplete).toEqual([]);
    });

    it('gets no other verdict without its source, but more that are unknown', () => {
      const [whole, bare] = [judging(json, LINKED_MODULES).all(), judging(json).all()];
      expect([...bare].filter(([key, status]) => status !== 'unknown' && status !== whole.get(key))).toEqual(
        [],
      );
      expect(bare.get(`${disk('unset')} efs_file_system_encrypt_data_at_rest`)).toBe('fail');
      expect(bare.get('aws_s3_bucket_policy.encoded s3_bucket_policy_restrict_public_access')).toBe(
        'unknown',
      );
    });

    it('is not judged by a source that has changed since', () => {
      const edited = LINKED_MODULES['disk/main.tf'].replace('var.disk.encrypted', 'true');
      const { judgement } = judging(json, { ...LINKED_MODULES, 'disk/main.tf': edited });
      expect(judgement(disk('later'), 'efs_file_system_encrypt_data_at_rest')).toEqual({
        status: 'unknown',
        reason:
          "The plan does not tell encrypted of aws_efs_file_system, and the module's source has changed since the plan.",
      });
    });
  });

  it('is incomplete if it is targeted or errored, and not for a block that is switched off', async () => {
    const files = {
      'main.tf': `variable "ok" {\n  default = true\n}
resource "terraform_data" "a" {}
resource "terraform_data" "b" {}
resource "terraform_data" "none" {\n  for_each = toset([])\n}
${client === 'tofu' ? 'resource "terraform_data" "off" {\n  lifecycle {\n    enabled = !var.ok\n  }\n}' : ''}
`,
    };
    const tool = workspace(client, { files });
    const incomplete = async (...args: string[]) =>
      judging(await shown(tool, ...args), files).plan.incomplete;
    expect(await incomplete()).toEqual([]);
    expect(await incomplete('-target=terraform_data.a')).toEqual(['targeted']);

    await tool.ok('apply', '-auto-approve');
    const state = judging(JSON.parse((await tool.ok('show', '-json')).stdout)).plan;
    const targeted = judging(await shown(tool, '-target=terraform_data.a'), files).plan;
    expect(state).toMatchObject({ kind: 'state', incomplete: [], resources: [{ name: 'a' }, { name: 'b' }] });
    expect(targeted).toMatchObject({ kind: 'plan', incomplete: ['targeted'], resources: state.resources });

    const precondition = 'precondition {\n    condition     = !var.ok\n    error_message = "No."\n  }';
    writeFiles(tool.dir, { 'stop.tf': `output "stop" {\n  value = 1\n  ${precondition}\n}\n` });
    expect(await incomplete()).toEqual(['errored']);
  });
});
