import { MANIFEST_FILE } from '@forkless/model';
import { tempDir, writeFiles } from '@forkless/testing';
import { Configuration } from './configuration';

const SOURCES = {
  app: './app',
  'app.db': 'Acme/DB/aws//modules/x',
  ruled: 'acme.example.com/acme--strict/eks/aws',
  'ruled.kms': './forkless_modules/acme/kms/aws-2',
  'ruled.kms.label': '../../label/null',
  url: 'https://example.com/_/acme/acme/store/aws?version=1.0.0',
  git: 'git::https://example.com/net.git',
  'git.vpc': 'acme/vpc/aws',
};
const callsOf = (sources) => new Map(Object.entries(sources).map(([key, source]) => [key, { source }]));

function installed(data = '.terraform') {
  const dirs = { ruled: `${data}/modules/ruled`, git: `${data}/modules/git` };
  const Modules = Object.entries(SOURCES).map(([Key, Source]) => ({ Key, Source, Dir: dirs[Key] ?? 'none' }));
  return writeFiles(tempDir(), {
    'main.tf': '',
    'app/main.tf': '',
    'app/README.md': '',
    [`${data}/modules/modules.json`]: JSON.stringify({ Modules }),
    [`${dirs.ruled}/${MANIFEST_FILE}`]: '{}',
    [`${dirs.git}/main.tf`]: '',
  });
}

it.each([
  ['a plan', callsOf(SOURCES)],
  ['a state', new Map()],
])('finds the registry modules around each module of %s', (_, calls) => {
  const configuration = new Configuration(installed(), { calls });
  expect(Object.keys(SOURCES).map((key) => configuration.originOf(key))).toEqual([
    { modules: [], served: false },
    { modules: ['acme/db/aws'], served: false },
    { modules: ['acme/eks/aws'], served: true },
    { modules: ['acme/eks/aws', 'acme/kms/aws'], served: true },
    { modules: ['acme/eks/aws', 'acme/kms/aws', 'acme/label/null'], served: true },
    { modules: ['acme/store/aws'], served: false },
    { modules: [], served: false },
    { modules: ['acme/vpc/aws'], served: false },
  ]);
});

it('reads installed modules under TF_DATA_DIR, but not one that has another source than the plan', () => {
  process.env['TF_DATA_DIR'] = 'data';
  const dir = installed('data');
  expect(new Configuration(dir, { calls: callsOf(SOURCES) }).readModule('git')?.dir).toBe('data/modules/git');
  const stale = new Configuration(dir, { calls: callsOf({ git: 'git::https://example.com/other.git' }) });
  delete process.env['TF_DATA_DIR'];
  expect(stale.readModule('git')).toBeUndefined();
  expect(stale.gap()).toMatch(/module.git is not installed.*terraform get/);
});

it("reads the user's own modules without `init`, and says when the folder is wrong", () => {
  const calls = callsOf(SOURCES);
  const configuration = new Configuration(writeFiles(tempDir(), { 'app/main.tf': '', 'app/notes.md': '' }), {
    calls,
  });
  expect([...configuration.readModule('app').files.keys()]).toEqual(['main.tf']);
  expect(configuration.gap()).toBeUndefined();
  expect(configuration.readModule('')).toBeUndefined();
  expect(configuration.gap()).toContain('--dir');
});

it('gives the text of a file in the configuration, and of none outside it', () => {
  const top = writeFiles(tempDir(), { 'prod/policy.json': 'ours', 'secret.json': 'theirs' });
  const { readFile } = new Configuration(`${top}/prod`, { calls: new Map() });
  const paths = ['policy.json', '../secret.json', `${top}/secret.json`, 'none', '.'];
  expect(paths.map(readFile)).toEqual(['ours', undefined, undefined, undefined, undefined]);
});
