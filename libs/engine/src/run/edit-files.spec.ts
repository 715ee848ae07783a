import { findConflicts, patchPackage, ruleDefinitionSchema } from '..';
import { edit, packageOf, rule, schemas, serverWith, set, textsOf } from '../fixtures/patch';
import { fileDigest } from '../module/file-content';

const script = '#!/bin/sh\nstart\nstop\n';
const main = serverWith('name = "a"');
const base = { 'main.tf': main, 'run.sh': script };
const on = (file, operation) => ({ match: { file }, ...operation });
const digest = fileDigest(Buffer.from(script));

it('adds, replaces and removes files', () => {
  const result = edit({ ...base, 'old/a.tpl': 'a', 'b.tpl': script }, [
    on('new/{{ params.x }}.tpl', { write: { text: '{{ params.x }}', executable: true } }),
    on('b.tpl', { write: { base64: 'Yg==', expect: digest } }),
    on('old/*', { remove: {} }),
  ]);
  expect(result.texts).toEqual({ ...base, 'b.tpl': 'b', 'new/{{ params.x }}.tpl': '{{ params.x }}' });
  expect(result.files.get('new/{{ params.x }}.tpl').executable).toBe(true);
  expect(result.changes.map(({ action }) => action)).toEqual([
    'added the file',
    'wrote the file anew',
    'removed the file',
  ]);
});

it("swaps lines in a file's own line ends, and keeps its byte order mark", () => {
  const saved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const result = edit(
    { ...base, 'run.sh': saved(script) },
    on('run.sh', { replace: { from: '#!/bin/sh\nstart', to: '#!/bin/bash\nstart\nwait' } }),
  );
  expect(result.texts['run.sh']).toBe(saved('#!/bin/bash\nstart\nwait\nstop\n'));
});

it.each([
  [on('run.sh', { write: { text: 'a', expect: null } }), 'expects nothing'],
  [on('main.tf', { remove: { expect: digest } }), 'the file has changed'],
  [on('run.sh', { replace: { from: 'start now', to: 'go' } }), 'but the module has `start`'],
  [on('gone.sh', { replace: { from: 'a', to: 'b' } }), 'file gone.sh: edit 1 is required'],
  [on('RUN.sh', { write: { text: 'a' } }), 'cannot lie beside run.sh'],
  [on('run.sh/a', { write: { text: 'a' } }), 'cannot lie beside run.sh'],
  [on('new.tf', { write: { text: 'a {' } }), 'would not parse'],
  [on('new.tf', { write: { text: main } }), 'declare x_server.a twice'],
  [on('new.tf', { write: { text: 'output "a" {\n value = var.gone\n}' } }), 'does not declare'],
  [
    { match: { dir: '.' }, add_block: { hcl: 'module "a" {\n source = "./gone"\n}' } },
    'the package does not hold',
  ],
])('refuses %j', (given, message) => {
  expect(edit(base, given)).toMatchObject({ outcome: 'failed', message: expect.stringContaining(message) });
});

it('refuses to remove code that is still in use', () => {
  const texts = {
    'main.tf': 'module "a" {\n  source = "./a"\n  size   = var.size\n}\n',
    'vars.tf': 'variable "size" {}\n',
    'a/main.tf': 'variable "size" {}\n',
  };
  expect(edit(texts, on('vars.tf', { remove: {} })).message).toContain('var.size');
  expect(edit(texts, on('a/*', { remove: {} })).message).toContain('it would call a,');
});

it('lets every other rule reach a new submodule', () => {
  const adds = rule('z', [
    on('modules/new/main.tf', { write: { text: main } }),
    { match: { dir: '.' }, add_block: { hcl: 'module "new" {\n source = "./modules/new"\n}' } },
  ]);
  const { files, patchedDirs } = patchPackage({
    files: packageOf(base),
    rules: [adds, rule('a', set('size', 1))],
    schemas,
  });
  expect([patchedDirs, textsOf(files)['modules/new/main.tf']]).toEqual([
    ['.', 'modules/new'],
    serverWith('name = "a"', 'size = 1'),
  ]);
});

it('finds two rules that write one file differently', () => {
  const writes = (id, text) => rule(id, on('run.sh', { write: { text } }));
  expect([
    findConflicts([writes('a', '1'), writes('b', '2')]).length,
    findConflicts([writes('a', '1'), writes('b', '1')]).length,
  ]).toEqual([1, 0]);
});

it.each([
  '../a',
  '/a',
  'a//b',
  'a\\b',
  'c:a',
  '.git/config',
  'a/.GIT./b',
  '.terraform/a',
  'forkless_modules/a',
  'a/Compliancetf-Manifest.json',
  '*.sh',
])('writes no file named %s', (file) => {
  const { error } = ruleDefinitionSchema.safeParse({
    id: 'a',
    title: 'a',
    edits: [on(file, { write: { text: 'a' } })],
  });
  expect(error?.issues[0].path).toEqual(['edits', 0, 'match', 'file']);
});
