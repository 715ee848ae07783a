import { generateSigner } from '@forkless/artifact';
import { type Client, clients, workspace } from '@forkless/testing';
import { build, call, resource } from './fixtures/build';

const latin1 = (text: string) => Buffer.from(text, 'latin1');
const under = (dir: string, files: Record<string, string | Uint8Array>) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${dir}/${path}`, content]));
const bytesOf = (files) => Object.fromEntries([...files].map(([path, { content }]) => [path, content]));

function calling(client: Client, dir: string, files) {
  return workspace(client, {
    files: { ...under('pkg', bytesOf(files)), 'main.tf': call('it', `./pkg/${dir}`) },
  });
}

describe.each(clients)('%s', (client) => {
  test('cannot destroy what a file with bytes that are not UTF-8 declares', async () => {
    // The last string is no UTF-8, but has its shape.
    const native = `# Jos\xe9\nresource "terraform_data" "native" { // \xff\n  input = /* \xe9 */ "x\xc0\x80 y"\n`;
    const json =
      '{"//": "Jos\xe9 wrote it", "resource": {"terraform_data": {"json": {"input": "${1} \xe9 and on"';
    const { files, manifest, report } = await build({
      'main.tf': latin1('# Jos\xe9\n'),
      'storage/main.tf': latin1(`${native}}\n`),
      'storage/more.tf.json': latin1(`${json}}}}}`),
    });
    expect(manifest.build).toMatchObject({ patched_dirs: ['.', 'storage'], skipped: [] });
    expect(bytesOf(files)).toMatchObject({
      'storage/main.tf': latin1(`${native}\n  lifecycle {\n    prevent_destroy = true\n  }\n}\n`),
      'storage/more.tf.json': latin1(`${json},"lifecycle":{"prevent_destroy":true}}}}}`),
    });
    expect(report.files[0].unified).toContain('// \uFFFD\n');

    const ws = calling(client, 'storage', files);
    await ws.ok('init');
    await ws.ok('apply', '-auto-approve');
    const { output } = await ws.run('destroy', '-auto-approve');
    expect(output.match(/cannot be destroyed/g)).toHaveLength(2);
  });

  test('cannot run a directory that it accepts, but that could not be patched', async () => {
    const tooDeep = `locals {\n  a = ${'['.repeat(300)}${']'.repeat(300)}\n}\n`;
    const { files, manifest } = await build({
      'main.tf': resource,
      'storage/main.tf': resource + tooDeep,
      'storage/forkless_unpatched.tofu': '',
    });
    expect(manifest.build.skipped).toMatchObject([{ dir: 'storage' }]);
    const ws = calling(client, 'storage', files);
    for (const command of [['init'], ['destroy', '-auto-approve']]) {
      expect((await ws.run(...command)).code).toBe(1);
    }
    expect((await ws.run('init')).output).toContain('forkless_could_not_patch_this_directory');
    await calling(client, '', files).ok('init');
  });

  test("lists the same files as in the upstream's package", async () => {
    const listings = [
      'fileset(path.module, "*.json")',
      'fileset(path.module, "**")',
      'fileset(path.module, "*.sig")',
      'fileset(local.here, "*/*.{json,tf}")',
      'fileset("${path.module}/modules/a", local.any)',
      'fileset(".", "${path.module}/**/*.json")',
      '"${join(",", fileset(abspath(path.module), "*"))}!"',
      'module.a.files',
      'module.lister.files',
    ];
    const lister = {
      'main.tf': 'variable "dir" {}\noutput "files" { value = fileset(var.dir, "**/*.tf") }\n',
    };
    const upstream = (listerSource: string) => ({
      'main.tf': `locals {
  here = path.module
  any  = lower("*")
}
module "a" { source = "./modules/a" }
module "lister" {
  source = "${listerSource}"
  dir    = path.module
}
resource "terraform_data" "each" { for_each = fileset(path.module, "*.json") }
output "all" { value = [${listings.join(', ')}] }
`,
      'a.json': '{}',
      'templates/main.tf': '{% if %}',
      'modules/a/main.tf.json':
        '{"output": {"files": {"value": "${fileset(\\"${path.module}/../..\\", \\"*\\")}"}}}',
    });
    const plan = async (files) => {
      const main = `${call('it', './pkg')}output "all" { value = module.it.all }\n`;
      const ws = workspace(client, {
        files: { ...under('pkg', files), ...under('lister', lister), 'main.tf': main },
      });
      await ws.ok('init');
      const { stdout } = await ws.ok('plan');
      return stdout.slice(stdout.indexOf('will perform'));
    };
    const { served } = await build(upstream('acme/lister/aws'), {
      nested: { 'acme/lister/aws': { '1.0.0': lister } },
      signer: generateSigner(),
    });
    const [ours, theirs] = await Promise.all([plan(served), plan(upstream('../lister'))]);
    expect(ours).toContain('terraform_data.each["a.json"]');
    expect(ours).toBe(theirs);
  });
});
