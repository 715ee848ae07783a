import { relative } from 'node:path';
import { baselineConfigSchema, rulesetContentSchema } from '@forkless/model';
import { tempDir, writeFiles } from '@forkless/testing';
import { parse } from 'yaml';
import { baselineItem, definitionItem, itemsOf, keyOf, rulesetItem } from './items';
import { pairUp } from './pairs';
import { pulledText } from './pulled-text';
import { unsendable } from './push-body';
import { problemsIn, readFolder, readPolicyFolder } from './read-folder';

const RULE = 'title: Ours\nedits:\n  - match: { resource: a }\n    set:\n      path: b\n      value: 1.30\n';
const clean = {
  'baseline.yaml': 'rules:\n  - rule: ours\n',
  'rules/ours.yaml': RULE,
  'rulesets/team.yaml': 'rules: []\n',
};
const read = (files) => readFolder(writeFiles(tempDir(), files));
const texts = ({ files }) => Object.fromEntries(files.map(({ item }) => [keyOf(item), item.text]));

it.each([
  ['a BOM and CRLF', (path, text) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]],
  ['.yml', (path, text) => [path.replace('.yaml', '.yml'), text]],
  ['capitals in its names', (path, text) => [path.toUpperCase(), text]],
])('reads the same policy from a folder with %s', (_form, save) => {
  const saved = Object.fromEntries(Object.entries(clean).map(([path, text]) => save(path, text)));
  expect(texts(read(saved))).toEqual(texts(read(clean)));
});

it('names the problems of every file, and warns of files that it passes over', () => {
  const folder = read({
    ...clean,
    'baseline.yaml': 'rules:\n  - rule: ours\n    module: a\n    versions: ^7\n',
    'rules/ours.yml': RULE,
    'rules/wide.yaml': Buffer.from(`\uFEFF${RULE}`, 'utf16le'),
    'rules/nul.yaml': 'title: a\n# \0\n',
    'rulesets/team.yaml': 'rules:\n  - rule: a\n    modules: [*/eks/aws]\n',
    'rulesets/nul.yaml': 'rules:\n  - rule: a\n    params: { a: "\\0" }\n',
    'rules/aws/deep.yaml': RULE,
    'rules/README.md': '',
    'ruleset/typo.yaml': '',
  });
  const problems = [...problemsIn(folder), ...folder.files.flatMap(unsendable)];
  expect(problems.map(({ file, line }) => `${relative(folder.dir, file)}:${line}`)).toEqual([
    'rules/ours.yml:null',
    'baseline.yaml:4',
    'baseline.yaml:3',
    'rules/wide.yaml:null',
    'rulesets/team.yaml:3',
    'rules/nul.yaml:2',
    'rulesets/nul.yaml:3',
  ]);
  expect(folder.warnings).toEqual([
    expect.stringContaining('rules/aws is not read'),
    expect.stringContaining('ruleset is not read'),
  ]);
});

it('takes no other folder for an empty policy, and no name from a server for a path', () => {
  expect(() => readPolicyFolder(tempDir())).toThrow('There is no baseline.yaml');
  expect(() => read({ 'forkless-policy.lock': '<<<<<<< HEAD' })).toThrow('is damaged');
  const policy = {
    baseline: baselineConfigSchema.parse({ rules: [] }),
    rules: [{ id: '../a', yaml: '' }],
    controls: [],
    rulesets: [],
  };
  expect(() => itemsOf(policy)).toThrow('no name for a file');
});

it.each([
  [`# Why\nid: ours\n${RULE.replace('Ours', '"Ours"')}`, true],
  [RULE.replace('1.30', '1.3'), false],
  ['title: [', false],
])('compares rules by meaning, case %#', (text, agree) => {
  expect(pairUp(read({ 'rules/ours.yaml': text }), [definitionItem('rule', 'ours', RULE)])).toMatchObject([
    { agree },
  ]);
});

it('counts the draft of a new organization as unchanged, and any other as never pulled', () => {
  const against = (rules) => pairUp(read(clean), [baselineItem(baselineConfigSchema.parse({ rules }))])[0];
  expect([against([]).changedThere, against([{ rule: 'theirs' }]).changedThere]).toEqual([false, true]);
});

it.each([
  ['a comment', 'rules:\n  - rule: a # Why\n', [{ rule: 'a' }, { rule: 'b' }], '# Why'],
  [
    'an anchor that goes',
    "rules:\n  - { rule: a, modules: &m ['x/*'] }\n  - { rule: b, modules: *m }\n",
    [{ rule: 'b', modules: ['x/*'] }],
    'x/*',
  ],
  ['a text of blanks', 'rules: []\n', [{ rule: 'a', params: { text: ' \n' } }], 'text'],
])('pulls a ruleset exactly into a file with %s', (_what, text, rules, kept) => {
  const config = rulesetContentSchema.parse({ rules });
  const pulled = pulledText(rulesetItem('team', config), read({ 'rulesets/team.yaml': text }).files[0]);
  expect([parse(pulled), pulled]).toEqual([config, expect.stringContaining(kept)]);
});
