import { builtInControls } from '@forkless/catalog';
import { baselineConfigSchema, manifestSchema } from '@forkless/model';
import { freezeDraft, resolvePolicy } from '@forkless/policy';
import { attempt, build, call } from './fixtures/build';
import { localPolicy } from './local-policy';

const [ENCRYPTED, MULTI_AZ] = [
  'rds_db_instance_encryption_at_rest_enabled',
  'rds_db_instance_multiple_az_enabled',
];
const [VERSIONED, LOGGED] = ['s3_bucket_versioning_enabled', 's3_bucket_logging_enabled'];
const AURORA = 'rds_db_cluster_encryption_at_rest_enabled';
const DB =
  'variable "on" {\n  default = false\n}\n\nresource "aws_db_instance" "this" {\n  multi_az = var.on\n}\n';
const BUCKET = 'resource "aws_s3_bucket" "this" {\n  bucket = "a"\n}\n';

const entry = ({ controls }, id) => controls.find(({ control_id }) => control_id === id);

function policyUnder(config, request = {}) {
  const library = {
    rules: new Map(),
    ownRules: new Map(),
    controls: builtInControls(),
    frameworks: new Map(),
  };
  const baseline = freezeDraft(library, baselineConfigSchema.parse({ rules: [], ...config }));
  return resolvePolicy({
    organization: { slug: 'acme', library, baseline, rulesets: new Map(), waivers: [] },
    label: 'acme',
    request: { module: 'acme/root/aws', version: '1.0.0', rules: [], ruleset: null, disable: [], ...request },
    now: new Date(),
    purpose: 'download',
  });
}

it('gives a vendored module the overrides that match it or its callers', async () => {
  const policy = policyUnder({
    controls: [MULTI_AZ],
    control_overrides: [{ modules: ['acme/middle/*'], mode: 'warn' }],
  });
  const { served, manifest, scoped, report } = await build(
    { 'main.tf': DB + call('middle', 'acme/middle/aws') + call('other', 'acme/other/aws') },
    {
      policy,
      nested: {
        'acme/middle/aws': { '1.0.0': { 'main.tf': call('inner', 'acme/inner/aws') } },
        'acme/inner/aws': { '1.0.0': { 'main.tf': DB } },
        'acme/other/aws': { '1.0.0': { 'main.tf': DB } },
      },
    },
  );
  const [inner, other] = ['inner', 'other'].map((name) => `forkless_modules/acme/${name}/aws`);
  const written = (dir) => /precondition \{|check "/.exec(served[`${dir}main.tf`])[0];
  expect(['', `${inner}/`, `${other}/`].map(written)).toEqual([
    'precondition {',
    'check "',
    'precondition {',
  ]);
  expect(entry(manifest, MULTI_AZ)).toMatchObject({ mode: 'warn', warned_by: 'baseline', warns_in: [inner] });
  expect(entry(scoped(other), MULTI_AZ)).toMatchObject({ mode: 'block', warned_by: null, warns_in: [] });
  expect([manifest, scoped(other)].map(({ build }) => build.min_client.terraform)).toEqual(['1.5', '1.2']);
  expect(report.outcomes[MULTI_AZ].mode).toBe('warn');
});

it('records each fix at the lines where it is served, with its diff and what ending it does', async () => {
  const policy = localPolicy({ controls: [ENCRYPTED, VERSIONED, LOGGED], fix: true });
  const nested = { 'acme/inner/aws': { '1.0.0': { 'main.tf': BUCKET } } };
  // Vendoring takes the `version` line out, which moves all below it.
  const { served, manifest, report } = await build(
    { 'main.tf': call('inner', 'acme/inner/aws', '1.0.0') + DB },
    { policy, nested },
  );
  const linesOf = ({ file, line, end_line }) =>
    served[file]
      .split('\n')
      .slice(line - 1, end_line)
      .join('\n');

  expect(manifestSchema.parse(manifest)).toEqual(manifest);
  const [encryption] = entry(manifest, ENCRYPTED).fixes;
  expect(encryption).toMatchObject({ address: 'aws_db_instance.this', new_only: true, undo: 'replaces' });
  expect(linesOf(encryption)).toMatch(/^ +storage_encrypted += true/);
  expect(entry(manifest, ENCRYPTED)).toMatchObject({
    status: 'enforced',
    mode: 'block',
    min_client: { terraform: '1.5' },
  });
  const [versioning] = entry(manifest, VERSIONED).fixes;
  expect(entry(manifest, VERSIONED)).toMatchObject({ status: 'delegated', fixes: [{ undo: 'deletes' }] });
  expect(linesOf(versioning)).toMatch(/^resource "aws_s3_bucket_versioning"[^]*\n\}$/);

  expect(report.outcomes[VERSIONED].fixes[0].unified).toContain(`+${versioning.line},`);
  expect(report.outcomes[ENCRYPTED].fixes[0].unified).toMatch(/^--- a\/main.tf\n[^]*\n\+ +storage_encrypted/);
  expect(report.outcomes[VERSIONED].cost).toBe(builtInControls().get(VERSIONED).remedy.cost);
  expect(report.outcomes[LOGGED]).toMatchObject({ fixes: [], missing_params: ['log_bucket'] });
});

it('gives the worst verdict of all packages', async () => {
  const nested = { 'acme/inner/aws': { '1.0.0': { 'main.tf': 'resource "aws_db_instance" "this" {\n}\n' } } };
  const policy = localPolicy({ controls: [MULTI_AZ] });
  const outcomeOf = async (text) =>
    (await build({ 'main.tf': text }, { policy, nested })).report.outcomes[MULTI_AZ];
  expect(await outcomeOf(DB)).toMatchObject({ verdict: 'needs_input', inputs: ['on'] });
  expect(await outcomeOf(DB + call('inner', 'acme/inner/aws'))).toMatchObject({ verdict: 'dead_end' });
});

it('names the controls for which a caller did not get its way', async () => {
  const policy = policyUnder({ controls: [MULTI_AZ, VERSIONED] }, { controls: [ENCRYPTED], mode: 'warn' });
  const { manifest } = await build({ 'main.tf': DB }, { policy });
  expect(entry(manifest, ENCRYPTED)).toMatchObject({ mode: 'warn', warned_by: 'caller' });
  expect(manifest.build.warnings).toContainEqual({
    code: 'baseline_overrules',
    message: expect.stringContaining(`the Baseline blocks on ${MULTI_AZ}.`),
  });
});

it('lets a control that joined its framework warn, and never refuse a module', async () => {
  const cluster = (value) => `resource "aws_rds_cluster" "this" {\n  storage_encrypted = ${value}\n}\n`;
  const soc2 = localPolicy({ frameworks: ['soc2'] });
  const { manifest } = await build({ 'main.tf': cluster('false') }, { policy: soc2 });
  expect(entry(manifest, AURORA)).toMatchObject({ mode: 'warn', warned_by: 'joined' });

  // The two clients read different settings, and one check cannot serve both.
  const files = { 'main.tf': `variable "a" {}\n${cluster('var.a')}`, 'override.tofu': cluster('!var.a') };
  const alone = { ...soc2, controls: soc2.controls.filter(({ id }) => id === AURORA) };
  expect((await build(files, { policy: alone })).manifest.build.warnings).toMatchObject([
    { code: 'control_not_checked' },
  ]);
  expect((await attempt(files, { policy: localPolicy({ controls: [AURORA] }) })).ok).toBe(false);
});

it('shows a companion that is declared to exist elsewhere as declared, and adds none', async () => {
  const policy = policyUnder({
    controls: [VERSIONED],
    fix: true,
    control_overrides: [{ controls: [VERSIONED], params: { elsewhere: true } }],
  });
  const versioned = 'resource "aws_s3_bucket" "this" {\n  versioning {\n    enabled = true\n  }\n}\n';
  const files = { 'main.tf': BUCKET, 'modules/own/main.tf': versioned };
  const { served, manifest, scoped, report } = await build(files, { policy });
  expect(served['main.tf']).toBe(BUCKET);
  expect(entry(manifestSchema.parse(manifest), VERSIONED)).toMatchObject({
    status: 'declared',
    declared_in: ['.'],
  });
  expect(entry(scoped('modules/own'), VERSIONED).status).toBe('already_satisfied');
  expect(report.outcomes[VERSIONED]).toMatchObject({ outcome: 'declared', verdict: 'declared' });
});
