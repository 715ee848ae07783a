import { tempDir, writeFiles } from '@forkless/testing';
import { planAdoption } from './plan-adoption';

const host = 'acme.example.com';
const plan = (files: Record<string, string>, ruleset?: string) =>
  planAdoption(writeFiles(tempDir(), files), { host, ruleset });
const call = (source: string) => `module "m" {\n  source = "${source}"\n}\n`;

it.each([
  ['a/b/aws', `${host}/a/b/aws`],
  ['Azure/aks/azurerm//modules/x', `${host}/Azure/aks/azurerm//modules/x`],
  ['registry.terraform.io/a/b/aws', `${host}/a/b/aws`],
  ['Registry.OpenTofu.org/a/b/aws//x/$${y}', `${host}/a/b/aws//x/$\${y}`],
])('moves %s', (from, to) => {
  expect(plan({ 'main.tf': call(from) }).files).toMatchObject([{ after: call(to) }]);
});

it.each([
  './a/b/aws',
  '../b/aws',
  'github.com/a/b',
  'app.terraform.io/a/b/aws',
  'git::https://example.com/a/b',
  `${host}/a/b/aws`,
])('leaves %s', (source) => {
  expect(plan({ 'main.tf': call(source) }).files).toEqual([]);
});

it.each([
  ['tfr:///a/b/aws?version=1.0.0', `tfr://${host}/a/b/aws?version=1.0.0`],
  ['tfr://registry.terraform.io/a/b/aws//x?version=1.0.0', `tfr://${host}/a/b/aws//x?version=1.0.0`],
  ['tfr://example.com/a/b/aws?version=1.0.0', undefined],
  ['tfr://a/b/aws', undefined],
])("takes Terragrunt's %s to %s", (from, to) => {
  const { changed } = plan({ 'terragrunt.hcl': `terraform {\n  source = "${from}"\n}\n` });
  expect(changed[0]?.to).toBe(to);
});

it('changes nothing but the sources of module blocks', () => {
  const text = (prefix: string) =>
    `\uFEFF# source = "a/b/aws"\r\nterraform {\n\trequired_providers {\n aws = { source = "registry.terraform.io/hashicorp/aws" }\n}\n}\n` +
    `module é { source="${prefix}a/b/aws" }\r\nlocals {\n x = <<EOT\n${call('a/b/aws')}EOT\n}\nmodule "n" {\n source = "${prefix}c/d/aws" // x\n}`;
  const { files } = plan({
    'env/main.tofu': text(''),
    '.terraform/modules/m/main.tf': call('a/b/aws'),
  });
  expect(files).toMatchObject([{ path: 'env/main.tofu', after: text(`${host}/`) }]);
});

it('reads JSON syntax in both of its shapes', () => {
  const text = (source: string) =>
    `\uFEFF{\r\n\t"module": [{"//": "a/b/aws", "m": [{"source":"${source}"}]}],\r\n\t"locals": {"source": "a/b/aws"}\r\n}`;
  expect(plan({ 'main.tf.json': text('a\\/b\\/aws') }).files).toMatchObject([
    { after: text(`${host}/a/b/aws`) },
  ]);
});

it('names a Ruleset, and lists what it left', () => {
  const { changed, left } = plan(
    { 'a.tf': call('a/b/aws'), 'b.tf': call('github.com/a/b') + call('${var.source}') },
    'fixed',
  );
  expect(changed).toMatchObject([{ file: 'a.tf', to: `${host}/a--fixed/b/aws` }]);
  expect(left).toMatchObject([
    { file: 'b.tf', line: 1 },
    { file: 'b.tf', line: 4 },
  ]);
});

it('names a file that is not valid JSON', () => {
  expect(() => plan({ 'main.tf.json': '{"module": {},}' })).toThrow('main.tf.json is not valid JSON: ');
});

it('lists a source that it left without its secret', () => {
  expect(plan({ 'main.tf': call('git::https://example.com/a?sshkey=s3cret') }).left).toMatchObject([
    { reason: 'git::https://example.com/a?sshkey=REDACTED is not in the public registry' },
  ]);
});
