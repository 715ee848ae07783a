import { ruleDefinitionSchema } from '@forkless/engine';
import { manifestSchema } from '@forkless/model';
import { build, call, resource } from './fixtures/build';
import { localPolicy } from './local-policy';

const own = (edits, fields = {}, entry = {}) => ({
  policy: localPolicy({
    rules: [
      {
        definition: ruleDefinitionSchema.parse({ id: 'ours', title: 'T', edits, ...fields }),
        definedBy: 'organization',
        ...entry,
      },
    ],
  }),
});
const input = { match: { resource: 'terraform_data' }, set: { path: 'input', value: '"y"' } };
const prefix = { match: { variable: 'prefix' }, set: { path: 'default', value: '"p"' } };

it('counts the matches of each edit, and warns of an own rule that applied in part', async () => {
  const { manifest, report } = await build({ 'main.tf': resource }, own([input, prefix]));
  const edits = [
    { edit: 1, matches: 1, changes: 1 },
    { edit: 2, matches: 0, changes: 0 },
  ];
  expect([manifestSchema.parse(manifest).operational_rules[0].edits, report.outcomes.ours.edits]).toEqual([
    edits,
    edits,
  ]);
  expect(manifest.build.warnings).toEqual([
    { code: 'rule_partly_applied', message: expect.stringContaining('number 2 matched nothing') },
  ]);
});

it.each([
  ['may miss', [input, { ...prefix, required: false }], {}],
  ['is left out by its own test', [input, { ...input, when: { has: 'count' } }], {}],
  ['is of a built-in rule', [input, prefix], { definedBy: 'built-in' }],
])('does not warn of an edit that %s', async (_, edits, entry) => {
  expect((await build({ 'main.tf': resource }, own(edits, {}, entry))).manifest.build.warnings).toEqual([]);
});

it.each([
  [null, ['main.tf']],
  [['acme/inner/aws'], ['forkless_modules/acme/inner/aws/main.tf']],
])('with `nested: false` and the modules %j, changes %j', async (modules, files) => {
  const nested = { 'acme/inner/aws': { '1.0.0': { 'main.tf': resource } } };
  const { report } = await build(
    { 'main.tf': resource + call('a', 'acme/inner/aws') },
    { nested, ...own([input], { nested: false, required: true }, { modules }) },
  );
  expect(report.outcomes.ours.changes.map(({ file }) => file)).toEqual(files);
});

it('serves added files and no removed ones, and vendors what a new file calls', async () => {
  const nested = { 'acme/inner/aws': { '1.0.0': { 'main.tf': resource } } };
  const edits = [
    { match: { file: 'old.sh' }, remove: {} },
    { match: { file: 'logo.bin' }, write: { base64: 'AP8=' } },
    { match: { file: 'more.tf' }, write: { text: call('a', 'acme/inner/aws') } },
  ];
  const { manifest, diff, served } = await build(
    { 'main.tf': resource, 'old.sh': 'old\n' },
    { nested, ...own(edits, { nested: false }) },
  );
  expect(manifest.build.files_modified).toEqual(['logo.bin', 'more.tf', 'old.sh']);
  expect(Object.keys(manifest.files)).toEqual(
    expect.arrayContaining(['logo.bin', 'forkless_modules/acme/inner/aws/main.tf']),
  );
  expect([served['old.sh'], served['more.tf']]).toEqual([
    undefined,
    call('a', './forkless_modules/acme/inner/aws'),
  ]);
  expect(diff).toContain('Binary files /dev/null and b/logo.bin differ\n');
  expect(diff).toContain('--- a/old.sh\n+++ /dev/null\n');
});
