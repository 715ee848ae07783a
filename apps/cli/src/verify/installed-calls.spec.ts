import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir, writeFiles } from '@forkless/testing';
import { installedCalls } from './installed-calls';

const NET = 'acme.example.com/acme/net/aws';
const MODULES = '.terraform/modules';
const call = (name, source, more = '') => `module "${name}" {\n  source = "${source}"\n  ${more}\n}\n`;

const project = (files, ...records) =>
  writeFiles(tempDir(), {
    [`${MODULES}/m/main.tf`]: '',
    [`${MODULES}/modules.json`]: JSON.stringify({ Modules: records }),
    ...files,
  });
const installed = (Source, more = {}) => ({ Key: 'm', Source, Dir: `${MODULES}/m`, ...more });
const findings = (dir) =>
  installedCalls(dir).flatMap(({ key, findings }) => findings.map(({ code }) => `${key}: ${code}`));

it("finds a call that vouches for a companion, but for a package's own", () => {
  const vouching = 'forkless_id_has_flow_log_a0e689 = true';
  const inner = { Key: 'm.in', Source: './in', Dir: `${MODULES}/m/in` };
  const files = { [`${MODULES}/m/main.tf`]: call('in', './in', vouching), [`${MODULES}/m/in/main.tf`]: '' };
  const withArgument = (more) =>
    project({ ...files, 'main.tf': call('m', NET, more) }, installed(NET), inner);
  expect(findings(withArgument(''))).toEqual([]);
  expect(findings(withArgument(vouching))).toEqual(['m: reserved_input']);
});

describe('a local module', () => {
  const files = { 'main.tf': call('own', './good'), 'good/main.tf': '', 'bad/main.tf': '' };
  const record = { Key: 'own', Source: './good', Dir: 'good' };

  it.each([
    [{}, []],
    [{ Dir: 'bad' }, ['own: wrong_package']],
    [{ Dir: '' }, ['own: wrong_package']],
    [{ Source: './bad', Dir: 'bad' }, ['own: not_installed']],
  ])('with %j has the findings %j', (change, expected) => {
    expect(findings(project(files, { ...record, ...change }))).toEqual(expected);
  });

  it('is held to its source at any depth', () => {
    const nested = { ...files, 'good/main.tf': call('in', '../common/'), 'common/main.tf': '' };
    const inner = (Dir) => ({ Key: 'own.in', Source: '../common', Dir });
    expect(findings(project(nested, record, inner('common')))).toEqual([]);
    expect(findings(project(nested, record, inner('bad')))).toEqual(['own.in: wrong_package']);
  });

  it('may be a link, which the clients record by its target', () => {
    const dir = project({ ...files, 'main.tf': call('own', './link') }, { ...record, Source: './link' });
    symlinkSync('good', join(dir, 'link'));
    expect(findings(dir)).toEqual([]);
  });

  it('is found from a configuration that is reached by a link', () => {
    const dir = writeFiles(tempDir(), {
      'envs/prod/main.tf': call('own', '../good'),
      [`envs/prod/${MODULES}/modules.json`]: JSON.stringify({
        Modules: [{ Key: 'own', Source: '../good', Dir: '../good' }],
      }),
      'envs/good/main.tf': call('added', NET),
    });
    symlinkSync('envs/prod', join(dir, 'prod'));
    expect(findings(join(dir, 'prod'))).toEqual(['own.added: not_installed']);
  });
});

describe('a version', () => {
  it.each([
    ['version = "~> 1.0"', '1.4.0', []],
    ['version = 1', '1.0.0', []],
    ['version = null', '1.0.0', []],
    ['version = "2.0.0-rc1"', '2.0.0-rc1', []],
    ['', '1.0.0', []],
    ['version = "1.1.0"', '1.0.0', ['m: not_installed']],
    ['version = ">= 1.0, != 1.4.0"', '1.4.0', ['m: not_installed']],
    ['version = "1.0.0"', undefined, ['m: not_installed']],
  ])('written as `%s` and installed as %s has the findings %j', (argument, Version, expected) => {
    const dir = project({ 'main.tf': call('m', NET, argument) }, installed(NET, { Version }));
    expect(findings(dir)).toEqual(expected);
  });

  const old = installed(NET, { Version: '1.0.0' });

  it.each([
    ['an override', { 'main.tf': call('m', NET), 'override.tf': 'module "m" { version = "2.0.0" }' }],
    ['JSON', { 'main.tf.json': JSON.stringify({ module: { m: { source: NET, version: '2.0.0' } } }) }],
    ['Latin-1', { 'main.tf': Buffer.from(`# José\n${call('m', NET, 'version = "2.0.0"')}`, 'latin1') }],
  ])('is read from %s', (_, files) => {
    expect(findings(project(files, old))).toEqual(['m: not_installed']);
  });

  it('is held in a nested call', () => {
    const files = {
      'main.tf': call('m', NET),
      [`${MODULES}/m/main.tf`]: call('in', NET, 'version = "2.0.0"'),
    };
    const inner = { ...old, Key: 'm.in', Dir: `${MODULES}/m.in` };
    expect(findings(project(files, old, inner))).toEqual(['m.in: not_installed']);
  });

  it('is not taken from modules.json for a URL, which names its own', () => {
    const url = 'https://example.com/acme/net/aws?version=1.0.0';
    const dir = project({ 'main.tf': call('m', url) }, installed(url, { Version: '1.1.0' }));
    expect(installedCalls(dir)).toMatchObject([{ installed: true, version: undefined }]);
  });

  it('that is computed passes with a note', () => {
    const dir = project({ 'main.tf': call('m', NET, 'version = var.release') }, old);
    expect(installedCalls(dir)).toMatchObject([
      { findings: [], notes: [expect.stringContaining('computed')] },
    ]);
  });
});

it.each([
  ['acme.example.com:8443/acme/net/aws', NET],
  ['registry.opentofu.org/acme/net/aws', 'registry.terraform.io/acme/net/aws'],
  ['http://example.com:8080/acme/net/aws', 'http://example.com:9090/acme/net/aws'],
  ['git::https://example.com/net.git?ref=v2', 'git::https://example.com/net.git?ref=v1'],
  ['github.com/other/net', 'git::https://github.com/acme/net.git'],
  ['github.com/acme/net?ref=v1.2.1', 'git::https://github.com/acme/net.git?ref=v1.1.2'],
])('finds that %s is not the installed %s', (written, recorded) => {
  expect(findings(project({ 'main.tf': call('m', written) }, installed(recorded)))).toEqual([
    'm: not_installed',
  ]);
});

describe("a package's directory", () => {
  const GIT = 'git::https://example.com/net.git';

  it.each([
    [`${GIT}//modules/a`, 'm/modules/a', []],
    [`${GIT}//*/a`, 'm/net-1.0/a', []],
    // A registry may answer with one folder of a repository.
    [`${NET}//modules/a`, 'm/terraform/modules/a', []],
    [GIT, 'other', ['m: wrong_package']],
    [GIT, 'm/examples', ['m: wrong_package']],
    [`${GIT}//*/a`, 'm/net-1.0/b', ['m: wrong_package']],
    [NET, 'other', ['m: wrong_package']],
    [`${NET}//modules/a`, 'm/modules/b', ['m: wrong_package']],
    // The clients list the files behind the link, and then read those names here.
    [NET, 'link/../m', ['m: wrong_package']],
  ])('for %s at %s has the findings %j', (source, dir, expected) => {
    const record = installed(source, { Dir: `${MODULES}/${dir}` });
    expect(findings(project({ 'main.tf': call('m', source) }, record))).toEqual(expected);
  });

  it('may lie behind a link, as a cached .terraform does', () => {
    const dir = project(
      {
        'main.tf': call('m', NET),
        [`${MODULES}/m/main.tf`]: call('a', './a'),
        [`${MODULES}/m/a/main.tf`]: '',
      },
      installed(NET),
      { Key: 'm.a', Source: './a', Dir: 'cache/modules/m/a' },
    );
    renameSync(join(dir, '.terraform'), join(dir, 'cache'));
    symlinkSync('cache', join(dir, '.terraform'));
    expect(installedCalls(dir)).toMatchObject([{ usedDirs: ['.', 'a'], findings: [] }]);
  });
});

it('finds a call that was added to a configuration for OpenTofu alone', () => {
  expect(findings(project({ 'main.tofu': call('added', NET) }))).toEqual(['added: not_installed']);
});

it('stops at a file of your own that it cannot parse', () => {
  const dir = project({ 'main.tf': `${call('m', NET)}module "added" {` }, installed(NET));
  expect(() => installedCalls(dir)).toThrow(/main\.tf:\d/);
});

it.each([
  ['two entries for one call', JSON.stringify({ Modules: [installed(NET), installed(NET)] })],
  ['two lists', `{"Modules": [${JSON.stringify(installed(NET))}], "modules": [{"Dir": "bad"}]}`],
  ['a number for a folder', `{"Modules": [{"dir": 1, ${JSON.stringify(installed(NET)).slice(1)}]}`],
  ['half a file', '{"Modules": ['],
])('refuses a modules.json with %s', (_, text) => {
  const dir = project({ 'main.tf': call('m', NET), [`${MODULES}/modules.json`]: text });
  expect(() => installedCalls(dir)).toThrow(/modules\.json .* run `terraform init`/);
});
