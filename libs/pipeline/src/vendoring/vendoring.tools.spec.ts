import { clients, workspace } from '@forkless/testing';
import { attempt, build, call, protect, resource } from '../fixtures/build';
import { localPolicy } from '../local-policy';

const KMS = 'forkless_modules/acme/kms/aws';
const PROTECTED = 'prevent_destroy = true';
const kms = { 'main.tf': resource, LICENSE: 'MIT' };
const withPath = 'output "here" {\n  value = path.module\n}\n';

test.each(clients)(
  '%s accepts a package with modules vendored three deep and in a circle',
  async (client) => {
    const { served, manifest } = await build(
      {
        'main.tf': call('a', 'acme/a/aws', '~> 1.0') + resource,
        'modules/x/main.tf': call('kms', 'registry.terraform.io/Acme/kms/aws'),
        'exports/main.tf': call('self', 'acme/root/aws', '1.0.0'),
      },
      {
        nested: {
          'acme/root/aws': { '1.0.0': {} },
          'acme/a/aws': { '1.4.0': { 'main.tf': call('b', 'acme/b/aws//modules/in', '1.0.0') }, '2.0.0': {} },
          'acme/b/aws': {
            '1.0.0': {
              'modules/in/main.tf.json': JSON.stringify({
                module: { kms: { source: 'acme/kms/aws', version: '>= 1' } },
              }),
            },
          },
          'acme/kms/aws': { '4.0.0': kms },
        },
      },
    );
    expect(served['main.tf']).toContain(call('a', './forkless_modules/acme/a/aws'));
    expect(served['modules/x/main.tf']).toBe(call('kms', `../../${KMS}`));
    expect(served['exports/main.tf']).toBe(call('self', '../'));
    expect(served[`${KMS}/main.tf`]).toContain(PROTECTED);
    expect(manifest.build.vendored.map(({ module, version }) => `${module} ${version}`)).toEqual([
      'acme/a/aws 1.4.0',
      'acme/kms/aws 4.0.0',
      'acme/b/aws 1.0.0',
    ]);
    expect(manifest.build.vendored[1]).toMatchObject({ licenses: [`${KMS}/LICENSE`], calls: { length: 2 } });

    const files = Object.fromEntries(Object.entries(served).map(([path, text]) => [`pkg/${path}`, text]));
    const ws = workspace(client, {
      files: { ...files, 'main.tf': call('e', './pkg/exports') + call('x', './pkg/modules/x') },
    });
    await ws.ok('init');
    expect((await ws.ok('plan')).output).toContain(
      'module.e.module.self.module.a.module.b.module.kms.terraform_data.this',
    );
    await ws.ok('fmt', '-check', '-recursive');
  },
);

test("a change's line is the served file's, though a version argument above it went", async () => {
  const options = { nested: { 'acme/kms/aws': { '4.0.0': kms } } };
  const lineOf = async (before: string) => {
    const { served, manifest } = await build({ 'main.tf': `${before}${resource}` }, options);
    const { line } = manifest.operational_rules[0]!.changes.find(({ file }) => file === 'main.tf')!;
    return served['main.tf']!.split('\n')[line - 1];
  };
  expect(await lineOf(call('a', 'acme/kms/aws', '4.0.0') + call('b', 'acme/kms/aws', '4.0.0'))).toBe(
    await lineOf(''),
  );
});

test('two versions of one module get two copies, and no path holds a version', async () => {
  const { manifest } = await build(
    { 'main.tf': call('a', 'acme/kms/aws', '4.0.0') + call('b', 'acme/kms/aws', '3.0.0') },
    { nested: { 'acme/kms/aws': { '3.0.0': kms, '4.0.0': kms } } },
  );
  expect(manifest.build.vendored.map(({ path }) => path)).toEqual([KMS, `${KMS}-2`]);
});

test('patching what was served changes no more code', async () => {
  const options = { nested: { 'acme/kms/aws': { '4.0.0': kms } } };
  const first = await build({ 'main.tf': call('kms', 'acme/kms/aws') }, options);
  expect((await build(first.served, options)).report.files).toEqual([]);
});

test('a vendored module gets the rules that match it or any caller of it', async () => {
  const nested = {
    'acme/kms/aws': { '1.0.0': kms },
    'acme/other/aws': { '1.0.0': kms },
    'acme/late/aws': { '1.0.0': { 'main.tf': resource + call('kms', 'acme/kms/aws') } },
  };
  const root = {
    'main.tf': resource + ['kms', 'other', 'late'].map((name) => call(name, `acme/${name}/aws`)).join(''),
  };
  const patchedUnder = async (glob: string) => {
    const { served } = await build(root, {
      nested,
      policy: localPolicy({ rules: [protect({ modules: [glob] })] }),
    });
    return Object.keys(served).filter((path) => path.endsWith('.tf') && served[path]!.includes(PROTECTED));
  };
  expect(await patchedUnder('acme/late/*')).toEqual([
    `${KMS}/main.tf`,
    'forkless_modules/acme/late/aws/main.tf',
  ]);
  expect(await patchedUnder('acme/root/aws')).toHaveLength(4);
  expect(await patchedUnder('nobody/*')).toEqual([]);
});

test('of a vendored package, only what is called is followed', async () => {
  const lib = { 'examples/a/main.tf': resource, 'modules/unused/main.tf': call('gone', 'acme/gone/aws') };
  const { served, manifest } = await build(
    { 'main.tf': call('lib', 'acme/kms/aws//examples/a') },
    { nested: { 'acme/kms/aws': { '1.0.0': lib } } },
  );
  expect(served[`${KMS}/examples/a/main.tf`]).toContain(PROTECTED);
  expect(manifest.build.patched_dirs).toEqual(['.', `${KMS}/examples/a`]);
});

describe('a package that uses path.module', () => {
  const root = { 'main.tf': call('tool', 'acme/tool/aws', '~> 1.0') };
  const tool = (text: string) => ({
    'acme/tool/aws': { '1.2.0': { 'main.tf': withPath + text } },
    'acme/kms/aws': { '1.0.0': kms },
  });

  test('stays where it is, pinned, when nothing changes it', async () => {
    const { served, manifest } = await build(root, {
      nested: tool(call('git', 'git::https://example.com/x')),
    });
    expect(served['main.tf']).toBe(call('tool', 'acme/tool/aws', '1.2.0'));
    expect(manifest.build).toMatchObject({
      vendored: [],
      pinned_calls: [
        { file: 'main.tf', name: 'tool', version: '1.2.0', files: { 'main.tf': expect.any(String) } },
      ],
      unpatched_calls: [{ file: 'acme/tool/aws//main.tf', name: 'git' }],
    });
  });

  test.each([
    ['a rule changes it', { nested: tool(resource) }],
    ['a rule changes what it calls', { nested: tool(call('kms', 'acme/kms/aws')) }],
    ["it is the organization's own", { nested: tool(''), isPrivate: true }],
  ])('is vendored with a warning when %s', async (_, options) => {
    const { served, manifest, report } = await build(root, options);
    expect(served['main.tf']).toBe(call('tool', './forkless_modules/acme/tool/aws'));
    expect(manifest.build.warnings).toMatchObject([{ code: 'path_module_moved' }]);
    expect(report.warnings).toEqual(manifest.build.warnings);
  });
});

test('calls that cannot be vendored are listed, or refused where the Baseline says so', async () => {
  const root = {
    'main.tf': call('git', 'git::https://me:pw@example.com/x') + call('host', 'example.com/a/b/c', '1.0.0'),
  };
  const { served, manifest } = await build(root);
  expect(served['main.tf']).toBe(root['main.tf']);
  expect(manifest.build.unpatched_calls.map(({ source }) => source)).toEqual([
    'git::https://example.com/x',
    'example.com/a/b/c',
  ]);
  await expect(
    build(root, { policy: { ...localPolicy({}), refuseUnpatchedCalls: true } }),
  ).rejects.toMatchObject({
    code: 'not_allowed',
    message: expect.stringContaining('main.tf calls "git::https://example.com/x"'),
  });
});

describe('a build is refused, naming the call,', () => {
  const root = (version: string, from = 'acme/kms/aws') => ({ 'main.tf': call('kms', from, version) });
  const nested = { 'acme/kms/aws': { '1.0.0': kms, '2.0.0': kms } };
  const allowedModules = [{ module: 'acme/root/*' }, { module: 'acme/kms/aws', versions: '< 2' }];
  const policy = { ...localPolicy({}), allowedModules };

  test.each([
    ['unknown_version', root('~> 3.0'), 'nearest is 2.0.0'],
    ['invalid_hcl', root('^1'), 'no version constraint'],
    ['invalid_package', root('1.0.0', 'acme/kms/aws//../x'), 'no folder "../x"'],
    ['not_allowed', root('>= 2'), 'does not allow acme/kms/aws 2.0.0'],
  ])('as %s', async (code, texts, text) => {
    const message = expect.stringMatching(
      new RegExp(`main.tf calls acme/kms/aws.* as module "kms".*${text}`),
    );
    await expect(attempt(texts, { nested, policy })).rejects.toMatchObject({ code, message });
  });

  test('past the limit on depth', async () => {
    const chain = (length: number) => ({
      'acme/kms/aws': Object.fromEntries(
        Array.from({ length }, (_, n) => [`${n}.0.0`, n + 1 < length ? root(`${n + 1}.0.0`) : kms]),
      ),
    });
    expect((await build(root('0.0.0'), { nested: chain(8) })).manifest.build.vendored).toHaveLength(8);
    await expect(attempt(root('0.0.0'), { nested: chain(9) })).rejects.toThrow('limit of 8 levels');
  });
});
