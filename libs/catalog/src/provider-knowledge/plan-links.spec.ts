import { change, judging, LATER, planOf } from './fixtures/judge';

const VERSIONING = 's3_bucket_versioning_enabled';
const [A, B] = ['aws_s3_bucket.a', 'aws_s3_bucket.b'];
const live = (address: string, values: object) => change(address, values, 'no-op');
const liveBucket = (name: string, more = {}) =>
  live(`aws_s3_bucket.${name}`, { id: name, bucket: name, arn: `arn:aws:s3:::${name}`, ...more });
const versioning = (bucket: unknown, status = 'Enabled') => ({
  bucket,
  versioning_configuration: [{ status }],
});

describe('a companion of new buckets', () => {
  function statuses(link: string, { a = '', more = {}, settings = {}, status = 'Enabled' } = {}) {
    const source = `resource "aws_s3_bucket" "a" {\n${a}\n}\nresource "aws_s3_bucket" "b" {}\nresource "aws_s3_bucket" "c" {}
resource "aws_s3_bucket_versioning" "this" {\n  bucket = ${link}\n}
resource "terraform_data" "later" {}\nresource "random_pet" "this" {}\n`;
    const buckets = ['a', 'b', 'c'].map((name) =>
      change(`aws_s3_bucket.${name}`, { id: LATER, bucket: LATER }),
    );
    const others = [
      change('terraform_data.later', { output: LATER }),
      change('random_pet.this', { id: LATER }),
    ];
    const plan = planOf(
      [...buckets, ...others, change('aws_s3_bucket_versioning.this', versioning(LATER, status))],
      more,
    );
    const judged = judging(plan, { 'main.tf': source });
    return buckets.map(({ address }) => judged.status(address, VERSIONING, { params: settings })).join(' ');
  }

  it.each([
    [`${A}.id`, 'pass fail fail'],
    [`lookup({ x = ${A}, y = ${B} }, "y").bucket`, 'fail pass fail'],
    [`join("", ${B}[*].id)`, 'fail pass fail'],
    [`coalesce("", ${A}.id, ${B}.id)`, 'pass fail fail'],
    [`terraform_data.later.output ? ${A}.id : ${B}.id`, 'unknown unknown fail'],
    [`terraform_data.later.output ? ${A}.id : ${A}.bucket`, 'pass fail fail'],
    [`md5(${A}.id)`, 'unknown fail fail'],
    [`"\${${A}.id}-logs"`, 'fail fail fail'],
    ['terraform_data.later.output', 'unknown unknown unknown'],
  ])('that names %s gives %s', (link, expected) => {
    expect(statuses(link)).toBe(expected);
  });

  it('is linked by a name that is built alike', () => {
    const a = 'bucket = "x-${random_pet.this.id}"';
    expect(statuses('format("x-%s", random_pet.this.id)', { a })).toBe('pass fail fail');
  });

  it('helps no bucket if its settings are wrong, whichever it names', () => {
    expect(statuses('terraform_data.later.output', { status: 'Suspended' })).toBe('fail fail fail');
  });

  it.each([{ complete: false }, { errored: true }, { deferred_changes: [{}] }])(
    'may be left out of a plan with %j',
    (more) => {
      expect(statuses(`${A}.id`, { more })).toBe('pass unknown unknown');
    },
  );

  it('may be declared to exist elsewhere, but counts where it is in the plan', () => {
    expect(statuses(`${A}.id`, { status: 'Suspended', settings: { elsewhere: true } })).toBe(
      'fail pass pass',
    );
  });
});

describe('a known name', () => {
  it('links across modules without any source, also from within an ARN or a path', () => {
    const { status } = judging(
      planOf([
        liveBucket('a'),
        change(B, { bucket: 'b', id: LATER, arn: LATER, replication_configuration: [] }),
        change('module.other["x"].aws_s3_bucket_versioning.this', versioning('a')),
        change('aws_s3_bucket_replication_configuration.this', {
          bucket: 'c',
          rule: [{ destination: [{ bucket: 'arn:aws:s3:::b' }] }],
        }),
        live('aws_dynamodb_table.this', { name: 'orders' }),
        live('aws_appautoscaling_target.this', { resource_id: 'table/orders' }),
      ]),
    );
    expect(status(A, VERSIONING)).toBe('pass');
    expect([A, B].map((address) => status(address, 's3_bucket_cross_region_replication_enabled'))).toEqual([
      'fail',
      'pass',
    ]);
    expect(status('aws_dynamodb_table.this', 'dynamodb_table_auto_scaling_enabled')).toBe('pass');
  });

  function repositories(regions: string[], files = {}) {
    const made = regions.map((region, i) => live(`aws_ecr_repository.r${i}`, { name: 'app', region }));
    const { status } = judging(
      planOf([...made, live('aws_ecr_lifecycle_policy.this', { repository: 'app', region: 'eu' })]),
      files,
    );
    return made.map(({ address }) => status(address, 'ecr_repository_lifecycle_policy_configured')).join(' ');
  }

  it('links only within a region', () => {
    expect([repositories(['us']), repositories(['us', 'eu'])]).toEqual(['fail', 'fail pass']);
  });

  it('that two resources share is told apart by the code, or else unknown', () => {
    const source =
      'resource "aws_ecr_lifecycle_policy" "this" {\n  repository = aws_ecr_repository.r1.name\n}\n';
    expect([repositories(['eu', 'eu'], { 'main.tf': source }), repositories(['eu', 'eu'])]).toEqual([
      'fail pass',
      'unknown unknown',
    ]);
  });

  it("of a stage links only within the stage's API", () => {
    const stages = ['a', 'b'].map((api) =>
      live(`aws_api_gateway_stage.${api}`, { stage_name: 'prod', rest_api_id: api }),
    );
    const { meets } = judging(
      planOf([
        ...stages,
        live('aws_api_gateway_method_settings.this', { stage_name: 'prod', rest_api_id: 'b' }),
      ]),
    );
    expect(
      stages.map(({ address }) =>
        meets(address, { companion: 'aws_api_gateway_method_settings', via: 'stage_name' }),
      ),
    ).toEqual([false, true]);
  });
});

describe('what a live resource shows of its companions', () => {
  const versioned = liveBucket('a', { versioning: [{ enabled: true }] });
  const COMPANION = 'aws_s3_bucket_versioning.this';

  it.each([
    ['counts where the plan has no companion', [], 'pass'],
    [
      'yields to a companion that changes',
      [change(COMPANION, versioning('a', 'Suspended'), 'update', versioning('a'))],
      'fail',
    ],
    ['goes with a companion that is deleted', [change(COMPANION, versioning('a'), 'delete')], 'fail'],
    ['stays when a companion is forgotten', [change(COMPANION, versioning('a'), 'forget')], 'pass'],
  ])('%s', (_, companions, expected) => {
    expect(judging(planOf([versioned, ...companions])).status(A, VERSIONING)).toBe(expected);
  });

  it('is not held against a security group, but a rule that no one manages is', () => {
    const ssh = { protocol: 'tcp', from_port: 22, to_port: 22 };
    const status = (cidr_blocks: string[]) => {
      const rule = { ...ssh, type: 'ingress', security_group_id: 'sg-1', cidr_blocks: ['0.0.0.0/0'] };
      const group = live('aws_security_group.this', { id: 'sg-1', ingress: [{ ...ssh, cidr_blocks }] });
      const plan = planOf([group, change('aws_security_group_rule.this', rule, 'delete')]);
      return judging(plan).status(group.address, 'vpc_security_group_restrict_ingress_ssh_all');
    };
    expect([status(['0.0.0.0/0']), status(['0.0.0.0/0', '0.0.0.0/1'])]).toEqual(['pass', 'fail']);
  });
});

it("does not take a key that AWS filled in for the customer's", () => {
  const disk = live('aws_efs_file_system.this', { encrypted: true, kms_key_id: 'arn:key' });
  const status = (body?: string, ...more: object[]) => {
    const files =
      body === undefined ? {} : { 'main.tf': `resource "aws_efs_file_system" "this" {\n${body}\n}\n` };
    return judging(planOf([disk, ...more]), files).status(disk.address, 'efs_file_system_encrypted_with_cmk');
  };
  expect([status(''), status('kms_key_id = "arn:key"'), status('kms_key_id = "arn:ignored"')]).toEqual([
    'fail',
    'pass',
    'unknown',
  ]);
  expect([status(), status(undefined, live('aws_kms_key.this', { arn: 'arn:key' }))]).toEqual([
    'unknown',
    'pass',
  ]);
});
