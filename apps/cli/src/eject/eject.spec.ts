import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { MANIFEST_FILE } from '@forkless/model';
import { localPolicy } from '@forkless/pipeline';
import { writeFiles } from '@forkless/testing';
import {
  call,
  configuration,
  HOST,
  MODULES,
  NET,
  served,
  step,
  unpatched,
  writePackage,
} from '../sources/fixtures/installed';

const URL_FORM = `https://${HOST}/acme/net/aws`;
const GIT = 'git::https://example.com/other.git';
const codes = (list) => list.map(({ code }) => code);

/** One call `a` to NET, however the files write it. */
const single = async (own = {}, upstream?) =>
  configuration({ 'main.tf': call('a', NET, '~> 1.0'), ...own }, [
    { Key: 'a', Source: NET, files: await served(upstream) },
  ]);

async function expectRefusal(project, expected: string[], ...args: string[]) {
  const before = project.contents();
  const { code, problems = [], error } = await project.json('eject', '--write', ...args);
  expect([code, codes(problems)]).toEqual([1, expected]);
  expect(project.contents()).toEqual(before);
  return error.message;
}

it('shows the diff first, and then writes the package as it was served', async () => {
  const upstream = {
    'main.tf': step + call('kms', 'acme/kms/aws'),
    'run.sh': 'true\n',
    '.tflint.hcl': '',
    'logo.png': Buffer.from([0xff, 0]),
  };
  const files = await served(upstream, { nested: { 'main.tf': step } });
  const project = configuration({ 'main.tf': call('a', NET, '~> 1.0') }, [
    { Key: 'a', Source: NET, files },
    {
      Key: 'a.kms',
      Source: './forkless_modules/acme/kms/aws',
      Dir: `${MODULES}/a/forkless_modules/acme/kms/aws`,
    },
  ]);
  const before = project.contents();
  expect(await project.run('eject')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('-  version = "~> 1.0"\n+  source = "./vendor/net"\n'),
    stderr: expect.stringMatching(
      /vendor\/net: acme\/net\/aws 1.0.0, \d+ files, for module.a\nNothing was written/,
    ),
  });
  expect(project.contents()).toEqual(before);

  expect(await project.json('eject', '--write')).toMatchObject({
    code: 0,
    written: true,
    modules: [{ path: 'vendor/net', module: 'acme/net/aws', version: '1.0.0', calls: ['module.a'] }],
    changed: [{ file: 'main.tf', line: 1, name: 'a', from: NET, to: './vendor/net' }],
    left: [],
    warnings: [],
  });
  expect(project.read('main.tf')).toBe(call('a', './vendor/net'));
  expect(project.contents('vendor/net')).toEqual(project.contents(`${MODULES}/a`));
  expect(project.read('vendor/net/forkless_modules/acme/kms/aws/main.tf')).not.toContain('provisioner');
  const isExecutable = (path) => (statSync(join(project.dir, 'vendor/net', path)).mode & 0o100) !== 0;
  expect([isExecutable('run.sh'), isExecutable('main.tf')]).toEqual([true, false]);
});

it('makes one copy of each build, for either form, a subdirectory and a call in a local module', async () => {
  const upstream = { 'main.tf': step, 'modules/part/main.tf': step, '.hidden': 'x' };
  const [files, plain] = [await served(upstream), await served(upstream, { policy: localPolicy({}) })];
  const url = `${URL_FORM}//modules/part?version=1.0.0`;
  const other = `${HOST}/acme--none/net/aws`;
  const project = configuration(
    {
      'main.tf': call('a', NET) + call('b', other) + call('own', './app') + call('git', GIT),
      'app/main.tf': call('c', url),
    },
    [
      { Key: 'a', Source: NET, files: new Map([...files].filter(([path]) => path !== '.hidden')) },
      { Key: 'b', Source: other, files: plain },
      { Key: 'own', Source: './app', Dir: 'app' },
      { Key: 'own.c', Source: url, Dir: `${MODULES}/own.c/modules/part`, files },
      { Key: 'git', Source: GIT, files: unpatched(upstream) },
    ],
  );
  expect(await project.json('eject', '--write', '--into', join(project.dir, 'third party'))).toMatchObject({
    modules: [
      { path: 'third party/net', calls: ['module.a', 'module.own.module.c'] },
      { path: 'third party/net-2', calls: ['module.b'] },
    ],
    left: [{ file: 'main.tf', name: 'git', reason: `${GIT} did not come from Forkless` }],
    warnings: [],
  });
  expect(project.contents()).toMatchObject({
    'main.tf':
      call('a', './third party/net') +
      call('b', './third party/net-2') +
      call('own', './app') +
      call('git', GIT),
    'app/main.tf': call('c', '../third party/net/modules/part'),
    'third party/net/.hidden': 'x',
    'third party/net-2/main.tf': step,
  });
});

describe('a call', () => {
  it.each([
    [
      'in a file with a BOM, CRLF, Latin-1 and odd spacing',
      {
        'main.tf': `\xef\xbb\xbf# Jos\xe9\r\nmodule a {\r\n\tsource="${NET}" # why\r\n\tversion   ="1.0.0"\r\n\tn =  1\r\n}`,
      },
      { 'main.tf': `\xef\xbb\xbf# Jos\xe9\r\nmodule a {\r\n\tsource="./vendor/net" # why\r\n\tn =  1\r\n}` },
    ],
    [
      'in JSON',
      {
        'main.tf': '',
        'a.tf.json': `{"module": {"a": {"version": "1.0.0", "source": "${NET}", "n": 1}}}\r\n`,
      },
      { 'a.tf.json': '{"module": {"a": {"source": "./vendor/net", "n": 1}}}\r\n' },
    ],
    [
      'whose version is in an override file',
      { 'main.tf': call('a', NET), 'override.tf': 'module "a" {\n  version = "1.0.0"\n  n       = 1\n}\n' },
      { 'main.tf': call('a', './vendor/net'), 'override.tf': 'module "a" {\n  n = 1\n}\n' },
    ],
    [
      'whose source is overridden',
      { 'main.tf': call('a', 'acme/net/aws', '1.0.0'), 'a_override.tf': call('a', NET) },
      { 'main.tf': call('a', './vendor/net'), 'a_override.tf': call('a', './vendor/net') },
    ],
    [
      'with a file for each client',
      { 'main.tofu': call('a', NET, '1.0.0') },
      { 'main.tf': call('a', './vendor/net'), 'main.tofu': call('a', './vendor/net') },
    ],
  ])('%s is rewritten, and no other byte', async (_, before, after) => {
    const project = await single(
      Object.fromEntries(Object.entries(before).map(([path, text]) => [path, Buffer.from(text, 'latin1')])),
    );
    expect(await project.json('eject', '--write')).toMatchObject({ code: 0, written: true });
    expect(project.contents()).toMatchObject(after);
  });

  it.each([
    ['asks for another version', { 'main.tf': call('a', NET, '2.0.0') }, 'not_installed'],
    ['names another Ruleset', { 'main.tf': call('a', `${HOST}/acme--new/net/aws`) }, 'not_installed'],
    ['was added', { 'more.tf': call('b', NET) }, 'not_installed'],
    ['has a computed source', { 'main.tf': 'module "a" {\n  source = var.source\n}\n' }, 'computed_source'],
    ['differs between the clients', { 'main.tofu': call('a', NET, '2.0.0') }, 'clients_differ'],
  ])('that %s stops everything', async (_, own, problem) => {
    await expectRefusal(await single(own), [problem]);
  });

  it('loses a computed version, with a warning', async () => {
    const project = await single({
      'main.tf': `module "a" {\n  source  = "${NET}"\n  version = var.release\n}\n`,
    });
    expect(codes((await project.json('eject', '--write')).warnings)).toEqual(['computed_version']);
    expect(project.read('main.tf')).toBe(call('a', './vendor/net'));
  });

  it('in a linked file stops everything', async () => {
    const project = await single();
    renameSync(join(project.dir, 'main.tf'), join(project.dir, 'shared.txt'));
    symlinkSync('shared.txt', join(project.dir, 'main.tf'));
    await expectRefusal(project, ['linked_file']);
  });

  it('that two callers have installed in different versions stops everything', async () => {
    const project = configuration(
      { 'main.tf': call('x', './app') + call('y', './app'), 'app/main.tf': call('a', NET) },
      [
        { Key: 'x', Source: './app', Dir: 'app' },
        { Key: 'y', Source: './app', Dir: 'app' },
        { Key: 'x.a', Source: NET, files: await served() },
        { Key: 'y.a', Source: NET, Version: '1.1.0', files: await served(undefined, { version: '1.1.0' }) },
      ],
    );
    await expectRefusal(project, ['builds_differ']);
  });

  it('in a module that other configurations may share gets a warning', async () => {
    const project = configuration(
      { 'prod/main.tf': call('own', '../app'), 'app/main.tf': call('a', NET) },
      [
        { Key: 'own', Source: '../app', Dir: '../app' },
        { Key: 'own.a', Source: NET, files: await served() },
      ],
      'prod',
    );
    const { warnings } = await project.json('eject', '--write', '--into', join(project.top, 'vendor'));
    expect([codes(warnings), project.read('app/main.tf')]).toEqual([
      ['shared_module'],
      call('a', '../vendor/net'),
    ]);
  });

  it('that this configuration does not load is reported', async () => {
    const project = await single({
      'only.tofu': call('b', NET),
      'dev/main.tf': call('a', NET),
      'bad/main.tf': 'source {',
    });
    const { left, warnings } = await project.json('eject', '--write');
    expect([left.map(({ file }) => file), codes(warnings)]).toEqual([
      ['dev/main.tf', 'only.tofu'],
      ['not_read'],
    ]);
  });

  it('never shows its token', async () => {
    const source = `https://me:s3cret@${HOST}/acme/net/aws?version=1.0.0`;
    const project = configuration({ 'main.tf': `# source = "${GIT}?sshkey=s3cret"\n${call('a', source)}` }, [
      { Key: 'a', Source: source, files: await served() },
    ]);
    const [text, json] = [await project.run('eject'), await project.json('eject', '--write')];
    expect(JSON.stringify([text, json, project.contents('vendor')])).not.toContain('s3cret');
    expect(codes(json.warnings)).toEqual(['token_in_source']);
  });
});

describe('an installed package', () => {
  it.each([
    ['an edited file', (root) => appendFileSync(join(root, 'main.tf'), '\n'), 'file_edited'],
    ['a removed file', (root) => rmSync(join(root, 'main.tf')), 'file_removed'],
    ['an added override', (root) => writeFiles(root, { 'override.tf': '' }), 'override_added'],
    ['a damaged manifest', (root) => writeFiles(root, { [MANIFEST_FILE]: '{' }), 'bad_signature'],
    ['no folder', (root) => rmSync(root, { recursive: true }), 'not_installed'],
    [
      'another version',
      async (root) => writePackage(root, await served(undefined, { version: '1.1.0' })),
      'wrong_package',
    ],
  ])('with %s stops everything', async (_, change, problem) => {
    const project = await single();
    await change(join(project.dir, MODULES, 'a'));
    expect(await expectRefusal(project, [problem])).toMatch(/^Nothing was ejected.\n {2}module.a: /);
  });

  it('without a manifest stops everything if its host is Forkless', async () => {
    const project = configuration({ 'main.tf': call('a', NET) + call('b', NET) }, [
      { Key: 'a', Source: NET, files: unpatched({ 'main.tf': step }) },
      { Key: 'b', Source: NET, files: await served() },
    ]);
    await expectRefusal(project, ['not_from_forkless']);
  });

  it("is not Forkless's if `forkless patch` wrote it", async () => {
    const project = configuration({ 'main.tf': call('a', NET) }, [
      { Key: 'a', Source: NET, files: await served(undefined, { host: null }) },
    ]);
    expect(await project.json('eject', '--write')).toMatchObject({
      code: 0,
      written: false,
      left: [{ name: 'a' }],
    });
  });

  it("is copied without a plan's output", async () => {
    const project = await single({ [`${MODULES}/a/kubeconfig`]: 'secret', [`${MODULES}/a/code.zip`]: '' });
    await expectRefusal(project, ['file_added']);
    expect(codes((await project.json('eject', '--write', '--ignore', 'kubeconfig')).warnings)).toEqual([
      'file_not_copied',
    ]);
    expect(Object.keys(project.contents('vendor/net'))).toEqual([MANIFEST_FILE, 'main.tf']);
  });

  it('is ejected in mirror mode, but for a nested call that the build left in place', async () => {
    const nested = { 'main.tf': 'output "at" {\n  value = path.module\n}\n' };
    const project = configuration({ 'main.tf': call('a', 'acme/net/aws') }, [
      {
        Key: 'a',
        Source: 'registry.terraform.io/acme/net/aws',
        Version: '1.0.0',
        files: await served({ 'main.tf': call('in', 'acme/in/aws') }, { nested }),
      },
      {
        Key: 'a.in',
        Source: 'registry.terraform.io/acme/in/aws',
        Version: '1.0.0',
        files: await served(nested, { module: 'acme/in/aws' }),
      },
    ]);
    expect(await project.json('eject', '--write')).toMatchObject({
      modules: [{ path: 'vendor/net' }],
      left: [{ name: 'a.in' }],
    });
  });

  describe('that calls Forkless itself', () => {
    const INNER = `${HOST}/acme/inner/aws`;
    const outer = { 'main.tf': call('in', INNER, '1.0.0') };
    const inner = async () => ({
      Key: 'a.in',
      Source: INNER,
      files: await served(undefined, { module: 'acme/inner/aws' }),
    });

    it('has that call rewritten in its copy', async () => {
      const project = configuration({ 'main.tf': call('a', NET) }, [
        { Key: 'a', Source: NET, files: await served(outer) },
        await inner(),
      ]);
      await project.run('eject', '--write');
      expect(project.read('vendor/net/main.tf')).toBe(call('in', '../inner'));
      expect(project.contents('vendor/inner')).toEqual(project.contents(`${MODULES}/a.in`));
    });

    it('stops everything if it comes from elsewhere', async () => {
      const project = configuration({ 'main.tf': call('a', GIT) }, [
        { Key: 'a', Source: GIT, files: unpatched(outer) },
        await inner(),
      ]);
      await expectRefusal(project, ['foreign_caller']);
    });
  });
});

it('warns of each place where path.module can reach the state, and of your own paths into the old folder', async () => {
  const code =
    'resource "terraform_data" "run" {\n  triggers_replace = "${path.module}/run.sh"\n  input = file("${path.module}/run.sh")\n}\n';
  const own = { 'files.tf': 'locals {\n  script = file(".terraform/modules/a/run.sh")\n}\n' };
  const { warnings } = await (
    await single(own, { 'main.tf': code, 'examples/a/main.tf': code })
  ).json('eject');
  expect(warnings).toMatchObject([
    {
      code: 'path_module_moved',
      message: expect.stringMatching(
        /resource:\n {2}vendor\/net\/main.tf:1: triggers_replace of terraform_data.run$/,
      ),
    },
    { code: 'installed_path' },
  ]);
});

describe('the target folder', () => {
  it('is never overwritten', async () => {
    const project = await single({ 'vendor/net/main.tf': '# ours' });
    await project.run('eject', '--write');
    expect(project.contents()).toMatchObject({
      'vendor/net/main.tf': '# ours',
      'main.tf': call('a', './vendor/net-2'),
    });
  });

  it.each([
    ['', { path: 'vendor/net', reused: true }],
    ['# edited', { path: 'vendor/net-2', reused: false }],
  ])('is used again only if it holds the same build, here with %j added', async (edit, expected) => {
    const project = await single();
    writePackage(join(project.dir, 'vendor/net'), await served());
    appendFileSync(join(project.dir, 'vendor/net/main.tf'), edit);
    expect(await project.json('eject', '--write')).toMatchObject({ written: true, modules: [expected] });
  });

  it.each([
    ['main.tf/x', 1, 'main.tf is a file'],
    ['.terraform/x', 2, 'never committed'],
    ['${x}', 2, 'cannot hold'],
  ])('cannot be %s', async (into, code, cause) => {
    const project = await single();
    expect(await project.json('eject', '--write', '--into', join(project.dir, into))).toMatchObject({
      code,
      error: { message: expect.stringContaining(cause) },
    });
  });
});

describe('in a git repository', () => {
  const inRepository = async (gitignore: string, upstream?) => {
    const project = await single({ '.gitignore': `.terraform\n${gitignore}` }, upstream);
    execFileSync('git', ['init', '--quiet'], { cwd: project.dir });
    return project;
  };

  it('refuses a folder that git would ignore', async () => {
    const project = await inRepository('vendor/\n');
    expect(await expectRefusal(project, ['ignored_by_git'])).toContain('by .gitignore:2:vendor/');
    expect(existsSync(join(project.dir, 'vendor'))).toBe(false);
    expect(await project.json('eject', '--into', join(project.dir, 'modules'))).toMatchObject({
      code: 0,
      warnings: [],
    });
  });

  it("names the other files that your rules or the package's own would hide", async () => {
    const project = await inRepository('*.tfvars\n', {
      'main.tf': step,
      'a.tfvars': '',
      'code.zip': '',
      '.gitignore': '*.zip\n',
    });
    expect((await project.json('eject', '--write')).warnings).toEqual([
      { code: 'ignored_by_git', message: expect.stringMatching(/a\.tfvars and code\.zip.*git add --force/) },
    ]);
  });
});

it('asks for `init` where nothing is installed', async () => {
  expect(await configuration({ 'main.tf': call('a', NET) }, []).json('eject')).toMatchObject({
    code: 1,
    error: { message: expect.stringContaining('terraform init') },
  });
});
