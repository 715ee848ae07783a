import { builtInControls } from '@forkless/catalog';
import { uploadCheck } from '@forkless/contracts';
import { MANIFEST_FILE } from '@forkless/model';
import { planJson } from './fixtures/plans';
import { checker, fakeServer } from './fixtures/run-check';

const ENCRYPTED = 'rds_db_instance_encryption_at_rest_enabled';
const FORMATS = ['text', 'json', 'sarif', 'markdown'];
const ONLY = ['--control', ENCRYPTED];
const UPLOAD = ['--upload', '--workspace', 'prod/db'];

const database = (address, storage_encrypted, more = {}) => ({
  address,
  values: { storage_encrypted, engine: 'postgres', identifier: address.slice(-3) },
  ...more,
});
const undecided = database('aws_db_instance.later', undefined, { unknown: { storage_encrypted: true } });
const block = (name, value) => `resource "aws_db_instance" "${name}" {\n  storage_encrypted = ${value}\n}\n`;
const withLater = { 'main.tf': block('later', 'random_integer.n.result > 1') };
const statuses = ({ stdout }) => JSON.parse(stdout).results.map(({ status, mode }) => `${status} ${mode}`);

describe('with no server', () => {
  it('names the call, the input and a replacement, and exits 1', async () => {
    const plan = planJson([database('module.db.aws_db_instance.old', false, { exists: true })], {
      db: './db',
    });
    const check = checker(plan, {
      'main.tf': '\nmodule "db" {\n  source = "./db"\n}\n',
      'db/main.tf': `variable "encrypt" {\n  default = false\n}\n${block('old', 'var.encrypt')}`,
    });
    const { code, stdout } = await check(...ONLY, '--json');
    expect([code, JSON.parse(stdout).results]).toMatchObject([
      1,
      [
        {
          control: ENCRYPTED,
          address: 'module.db.aws_db_instance.old',
          status: 'fail',
          mode: 'block',
          severity: 'high',
          location: { file: expect.stringMatching(/main\.tf$/), line: 2 },
          inputs: ['encrypt'],
          replaces: true,
        },
      ],
    ]);
    expect((await check(...ONLY, '--format', 'json')).stdout).toBe(stdout);
    for (const format of FORMATS)
      expect((await check(...ONLY, '--format', format)).stdout).toMatch(
        /can replace the resource.*`encrypt`/,
      );
    expect(await check(...ONLY, '--mode', 'warn')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^warn/),
    });
  });

  it('shows an unknown, which is no pass, and fails on it only when asked', async () => {
    const check = checker(planJson([undecided]), withLater);
    for (const format of FORMATS) {
      const { code, stdout } = await check(...ONLY, '--format', format);
      expect([code, stdout]).toEqual([0, expect.stringMatching(/unknown[^]*aws_db_instance.later/i)]);
      expect(stdout).not.toContain('Passed');
    }
    expect((await check(...ONLY, '--fail-on-unknown')).code).toBe(1);
    expect((await check(...ONLY, '--fail-on-unknown', '--mode', 'warn')).code).toBe(0);
  });

  it('does not call a plan without resources a pass', async () => {
    const { stdout } = await checker(planJson([]))(...ONLY);
    expect(stdout).toMatch(/^Nothing was judged/);
  });

  it.each(FORMATS)('reports an incomplete plan in %s, and exits 1', async (format) => {
    const check = checker(planJson([database('aws_db_instance.a', true)], {}, { errored: true }));
    const { code, stdout } = await check(...ONLY, '--format', format);
    expect([code, stdout]).toEqual([1, expect.stringContaining('The plan is incomplete: planning ended')]);
  });

  it.each([
    [[], 2, '--framework soc2'],
    [['--framework', 'soc3'], 1, 'soc2'],
    [['--control', 'nothing'], 1, 'nothing'],
    [[...ONLY, '--upload'], 2, '--workspace NAME'],
    [[...ONLY, '--upload', '--workspace', ' '], 2, '--workspace must not be empty'],
    [[...ONLY, ...UPLOAD, '--commit', 'a b'], 2, '--commit must be'],
    [[...ONLY, '--workspace', 'prod'], 2, 'Add --upload'],
    [['--baseline', 'draft', '--control-file', 'x.yaml'], 2, 'own control'],
  ])('refuses %j', async (args, code, message) => {
    expect(await checker(planJson([]))(...args)).toEqual({
      code,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

describe('with a Baseline', () => {
  const waiver = (modules, where?) => ({
    id: 'w',
    target: ENCRYPTED,
    modules,
    where,
    expires_at: '2999-01-01',
  });
  const plan = planJson(
    ['aws_db_instance.own', 'module.a.aws_db_instance.one', 'module.a.aws_db_instance.two'].map((address) =>
      database(address, false),
    ),
    { a: 'acme/db/aws' },
  );

  it.each([
    [waiver(['acme/*']), ['fail', 'waived', 'waived']],
    [waiver(['*/*/aws']), ['fail', 'waived', 'waived']],
    [waiver(['*/*/*']), ['waived', 'waived', 'waived']],
    [waiver(['*'], { path: 'identifier', in: ['own', 'two'] }), ['waived', 'fail', 'waived']],
    [waiver(['*'], { not: { path: 'db_name', is: 'main' } }), ['fail', 'fail', 'fail']],
    [waiver(['*'], { path: 'identifier', sounds_like: 'own' }), ['fail', 'fail', 'fail']],
  ])('applies the waiver %j', async (given, expected) => {
    const { flags } = await fakeServer({ controls: [{ id: ENCRYPTED }], waivers: [given] });
    const answer = await checker(plan)(...flags, '--json');
    expect(statuses(answer)).toEqual(expected.map((status) => `${status} block`));
    expect(answer.code).toBe(Number(expected.includes('fail')));
  });

  it('does not pass with nothing to judge by, but uploads', async () => {
    const { flags, bodies } = await fakeServer({ snapshot: null });
    expect(await checker(plan)(...flags, ...UPLOAD)).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('Nothing was judged: no Baseline is Enforced'),
    });
    expect(bodies.at(-1)).toContain('prod/db');
  });

  it.each([
    [{ id: 'from_the_future' }, 1],
    [{ id: 'from_the_future', definition: { id: 'from_the_future', checks: 'new' } }, 1],
    [{ id: 'from_the_future', mode: 'warn' }, 0],
  ])('says in every format that it cannot judge %j', async (control, code) => {
    const { flags } = await fakeServer({ controls: [{ id: ENCRYPTED, mode: 'warn' }, control] });
    for (const format of FORMATS) {
      expect(await checker(plan)(...flags, '--format', format)).toMatchObject({
        code,
        stdout: expect.stringContaining('cannot judge from_the_future'),
      });
    }
  });

  it("uploads each resource's module, and the failures that no fix would reach", async () => {
    const source = 'acme.example.com/acme/db/aws';
    const restored = {
      address: 'module.a.aws_db_instance.copy',
      values: { storage_encrypted: false, snapshot_identifier: 'x' },
    };
    const databases = [
      database('aws_db_instance.own', true),
      database('module.a.aws_db_instance.one', false),
      restored,
    ];
    const check = checker(planJson(databases, { a: source }), {
      '.terraform/modules/modules.json': JSON.stringify({
        Modules: [{ Key: 'a', Source: source, Dir: '.terraform/modules/a' }],
      }),
      [`.terraform/modules/a/${MANIFEST_FILE}`]: '{}',
    });
    const { flags, bodies } = await fakeServer({ controls: [{ id: ENCRYPTED }] });
    // The control that is named decides the exit code, and the upload holds the server's.
    expect(
      (await check(...flags, ...UPLOAD, '--control', 'ebs_volume_encryption_at_rest_enabled')).code,
    ).toBe(0);
    const none = { pass: [], fail: [], unknown: [], waived: [] };
    const failed = { ...none, module: 'acme/db/aws', served: true, fail: [ENCRYPTED] };
    expect(JSON.parse(bodies.at(-1)).resources).toEqual([
      { ...none, address: 'aws_db_instance.own', module: null, served: false, pass: [ENCRYPTED] },
      { ...failed, address: 'module.a.aws_db_instance.one' },
      { ...failed, address: restored.address, unfixable: [ENCRYPTED] },
    ]);
  });

  it('prints the results before a failed upload, as one JSON value too', async () => {
    const { flags } = await fakeServer({ controls: [{ id: ENCRYPTED, mode: 'warn' }] }, 403);
    expect(await checker(plan)(...flags, ...UPLOAD)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('3 failed'),
      stderr: expect.stringMatching(/The upload failed.*403/),
    });
    expect(JSON.parse((await checker(plan)(...flags, ...UPLOAD, '--json')).stdout)).toMatchObject({
      results: { length: 3 },
      error: { exit_code: 1 },
    });
  });
});

it('prints and sends no value of a plan', async () => {
  const secret = 'hunter2';
  const policy = JSON.stringify({
    Statement: [{ Effect: 'Allow', Principal: '*', Action: '*', Resource: secret }],
  });
  const plan = planJson(
    [
      {
        address: 'module.a.aws_db_instance.a',
        values: { password: secret, engine: secret, backup_retention_period: secret },
      },
      {
        address: 'aws_s3_bucket.a',
        values: { bucket: secret, id: secret, tags: { [secret]: secret } },
        exists: true,
      },
      { address: 'aws_s3_bucket_policy.a', values: { bucket: secret, policy } },
      { address: 'aws_iam_policy.a', values: { policy: `{${secret}` } },
      {
        address: 'aws_security_group.a',
        values: { ingress: [{ from_port: secret, cidr_blocks: [secret] }] },
      },
    ],
    { a: `git::https://user:${secret}@example.com/a.git` },
    { variables: { password: { value: secret } }, output_changes: { password: { after: secret } } },
  );
  const { flags, bodies } = await fakeServer({
    controls: [...builtInControls().keys()].map((id) => ({ id })),
  });
  Object.assign(process.env, { GITHUB_SHA: 'abc1234', FORKLESS_DEBUG: '1' });
  for (const format of FORMATS) {
    const { stdout, stderr } = await checker(plan)(...flags, ...UPLOAD, '--format', format);
    expect([stdout, stderr]).toEqual([
      expect.stringContaining('aws_s3_bucket.a'),
      expect.stringMatching(/^Uploaded/),
    ]);
    expect(stdout + stderr + bodies.join()).not.toContain(secret);
  }
  expect(uploadCheck.body.parse(JSON.parse(bodies.at(-1)))).toMatchObject({
    workspace: 'prod/db',
    commit: 'abc1234',
    controls: { length: builtInControls().size },
    resources: expect.arrayContaining([
      expect.objectContaining({ fail: expect.arrayContaining([ENCRYPTED]) }),
    ]),
  });
});
