import { MANIFEST_FILE } from '@forkless/model';
import { attempt, build, call } from '../fixtures/build';

const listing = (code: string) => `output "files" {\n  value = ${code}\n}\n`;
const nested = { 'acme/kms/aws': { '1.0.0': { 'main.tf': '', 'README.md': '' } } };

test.each([
  'fileset("${path.module}/policies", "*.json")',
  'fileset("${path.module}/policies/${var.kind}", "**")',
  'fileset(path.module, "policies/*")',
  'fileset(path.module, "*.{md,yaml}")',
  'fileset(var.dir, "**")',
  'fileset("/etc", "*")',
])('%s lists nothing of ours, and stays as it is', async (code) => {
  const { served } = await build(
    { 'main.tf': listing(code), 'kms.tf': call('kms', 'acme/kms/aws') },
    { nested },
  );
  expect(served['main.tf']).toBe(listing(code));
});

test.each(['fileset(path.module, "*.json")', 'fileset(path.root, "*")', 'fileset(path.module, var.pattern)'])(
  '%s is filtered, once, and the manifest says so',
  async (code) => {
    const { served, manifest } = await build({ 'main.tf': listing(code), 'drafts/main.tf': '}' });
    expect(served['main.tf']).toContain(`toset([for upstream_file in ${code} : upstream_file if !can(regex(`);
    expect(manifest.build).toMatchObject({
      files_modified: ['drafts/forkless_unpatched.tf', 'main.tf'],
      warnings: [{ code: 'fileset_filtered' }],
    });
    expect((await build(served)).report.files).toEqual([]);
  },
);

test("a vendored module's fileset leaves out its manifest, but not its own files", async () => {
  const lib = { 'main.tf': listing('fileset(".", "${path.module}/**")') };
  const { served } = await build(
    { 'main.tf': call('lib', 'acme/lib/aws') + call('kms', 'acme/kms/aws') },
    { nested: { ...nested, 'acme/lib/aws': { '1.0.0': lib } }, isPrivate: true },
  );
  expect(served['forkless_modules/acme/lib/aws/main.tf']).toContain(
    'regex("(^|/)(compliancetf-manifest[.]json([.]sig)?)$", upstream_file)',
  );
});

test("a module that lists a file of its own under our manifest's name is refused", async () => {
  const texts = { 'main.tf': listing('fileset(path.module, "*.json")'), [MANIFEST_FILE]: '{}' };
  await expect(attempt(texts)).rejects.toMatchObject({
    code: 'invalid_package',
    message: expect.stringContaining(`a fileset in main.tf may list "${MANIFEST_FILE}"`),
  });
});

test('a file whose name is not UTF-8 is named in a warning', async () => {
  const { manifest } = await build({ 'main.tf': '', 'caf\uFFFD.md': '' });
  expect(manifest.build.warnings).toMatchObject([{ code: 'file_renamed' }]);
});
