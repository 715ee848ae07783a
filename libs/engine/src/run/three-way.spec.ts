import { patchPackage, ruleDefinitionSchema } from '..';
import {
  edit,
  ignore,
  lifecycleWith,
  packageOf,
  patch,
  rule,
  schemas,
  serverWith,
  set,
  textsOf,
} from '../fixtures/patch';

const withFields = (fields, edits) => ({
  definition: ruleDefinitionSchema.parse({
    id: 'test',
    title: 'T',
    ...fields,
    edits: [edits].flat().map((each) => ({ match: { resource: 'x_server' }, ...each })),
  }),
});
const verbatim = (text, edits) => patch(text, withFields({ verbatim: true, required: true }, edits));
const resize = { set: { path: 'size', expect: 'max(1, 2)', value: '3' } };

it.each([
  ['max( 1,2 ) # as before', 'enforced'],
  ['(3)', 'already_satisfied'],
  ['4', 'failed'],
])('an edit that expects a value finds %s, and is %s', (found, outcome) => {
  expect(edit(serverWith(`size = ${found}`), resize).outcome).toBe(outcome);
});

it('shows all three sides of a clash, and where it is', () => {
  expect(edit(serverWith('size = 4'), resize)).toMatchObject({
    ok: false,
    message: expect.stringContaining(
      'x_server.a in main.tf: size has changed. The rule expects `max(1, 2)` and writes `3`, but the module has `4`',
    ),
    problems: [{ edit: 1, where: 'x_server.a in main.tf' }],
  });
});

it.each([
  ['a value that is gone', 'name = "a"', resize, 'the module has nothing'],
  [
    'a value where it expects none',
    'size = 4',
    { set: { path: 'size', expect: null, value: 3 } },
    'expects nothing',
  ],
  [
    'a key of a map that is computed now',
    'tags = var.tags',
    { set: { path: 'tags.a', expect: null, value: 3 } },
    'has `var.tags`',
  ],
  [
    'another value than it would remove',
    'size = 4',
    { remove: { path: 'size', expect: 3 } },
    'and removes it',
  ],
  [
    'another block than it would remove',
    'size = 4',
    { remove: { expect: serverWith('size = 3') } },
    'the block has changed',
  ],
])('refuses %s', (_, line, given, message) => {
  expect(edit(serverWith(line), given)).toMatchObject({
    outcome: 'failed',
    message: expect.stringContaining(message),
  });
});

it('counts the matches of each edit, and fails only for one that is required', () => {
  const edits = (more) => [
    set('name', '"b"'),
    { match: { variable: 'prefix' }, ...set('default', '"p"'), ...more },
  ];
  expect(edit(serverWith('name = "a"'), edits())).toMatchObject({
    outcome: 'enforced',
    edits: [
      { edit: 1, matches: 1, changes: 1 },
      { edit: 2, matches: 0, changes: 0, mayMiss: false },
    ],
  });
  expect(edit(serverWith('name = "a"'), edits({ required: true })).message).toContain(
    'variable prefix: edit 2 is required, and matches nothing',
  );
});

it('requires nothing of a package that only inherits the rule, and `nested: false` leaves that alone', () => {
  const edits = [set('name', '"b"'), { match: { variable: 'prefix' }, ...set('default', 1) }];
  const outcome = (fields) =>
    patch(serverWith('name = "a"'), { ...withFields(fields, edits), inherited: true }).outcome;
  expect([outcome({ required: true }), outcome({ required: true, nested: false })]).toEqual([
    'enforced',
    'not_applicable',
  ]);
});

it('is satisfied when what it would remove is gone', () => {
  const removals = [
    { remove: { path: 'size', expect: 3 } },
    { match: { variable: 'a' }, remove: { expect: 'variable "a" {}' } },
  ];
  expect(edit(serverWith('name = "a"'), removals)).toMatchObject({
    outcome: 'already_satisfied',
    edits: [{ matches: 0 }, { matches: 0 }],
  });
});

it("sees the upstream's code, whatever the order of the rules, and is not judged again after the others", () => {
  const fork = rule('z_fork', {
    replace: { from: 'ignore_changes = [name]', to: 'ignore_changes = [size]' },
  });
  for (const rules of [
    [fork, rule('a', ignore('tags'))],
    [rule('a', ignore('tags')), fork],
  ]) {
    const { ok, files } = patchPackage({
      files: packageOf(lifecycleWith('ignore_changes = [name]')),
      rules,
      schemas,
    });
    expect([ok, textsOf(files)['main.tf']]).toEqual([true, lifecycleWith('ignore_changes = [size, tags]')]);
  }
});

describe('replace', () => {
  const tags = (...lines) =>
    serverWith('tags = merge({', ...lines.map((line) => `  ${line}`), '}, var.tags)');
  const insert = { replace: { path: 'tags', from: 'a = 1\nc = 3\n', to: 'a = 1\nb = 2\nc = 3\n' } };

  it('finds code whatever its layout, and keeps the line ends', () => {
    const crlf = (text) => text.replaceAll('\n', '\r\n');
    expect(edit(crlf(tags('a    = 1 # one', '# next', 'c=3')), insert).text).toBe(
      crlf(tags('a = 1', 'b = 2', 'c = 3')),
    );
  });

  it('holds the text of a heredoc to every space', () => {
    const script = (line) => `resource "x_server" "a" {\n  name = <<EOT\n# start\n${line}\nEOT\n}\n`;
    const swap = { replace: { path: 'name', from: '# start\n  run  a', to: '# start\n  run  b' } };
    expect(edit(script('  run  a'), swap).text).toBe(script('  run  b'));
    expect(edit(script('  run a'), swap).outcome).toBe('failed');
  });

  it.each([
    ['changed', tags('a = 1', 'c = 4'), 'but the module has `a = 1 c = 4`'],
    ['there twice', tags('a = 1', 'c = 3', 'a = 1', 'c = 3'), '2 times'],
    ['only in a comment', tags('/*', 'a = 1', 'c = 3', '*/'), 'has changed'],
  ])('refuses lines that are %s', (_, text, message) => {
    expect(edit(text, insert).message).toContain(message);
  });

  it.each([
    ['resource "x_server" "a" {', 'resource "x_other" "a" {'],
    ['name = "a"', '}\nresource "x_other" "b" {'],
  ])('keeps %s from becoming another block', (from, to) => {
    expect(edit(serverWith('name = "a"'), { replace: { from, to } }).message).toContain(
      'rename the block, or reach outside it',
    );
  });
});

describe('a verbatim rule', () => {
  it('has no placeholders', () => {
    expect(verbatim(serverWith('name = "a"'), set('name', '"{{ params.x }}"')).text).toBe(
      serverWith('name = "{{ params.x }}"'),
    );
  });

  it('leaves a dynamic block optional', () => {
    const timeouts = (time) =>
      serverWith(
        'dynamic "timeouts" {',
        '  for_each = var.a',
        '  content {',
        `    create = "${time}"`,
        '  }',
        '}',
      );
    expect(verbatim(timeouts('1m'), set('timeouts.create', '"2m"')).text).toBe(timeouts('2m'));
  });

  it('warns of an argument that our schema lacks, but refuses an undeclared reference', () => {
    expect(verbatim(serverWith('name = "a"'), set('older', 1))).toMatchObject({
      ok: true,
      warnings: [{ code: 'rule_code_doubtful' }],
    });
    expect(verbatim(serverWith('name = "a"'), set('size', 'var.gone')).message).toContain('does not declare');
  });

  it.each([
    [
      'two blocks where it had one',
      serverWith('port {', '  number = 1', '}', 'port {', '  number = 2', '}'),
      set('port.label', '"a"'),
      'in 2 places',
    ],
    ['a parent that is gone', serverWith('name = "a"'), set('scaling.min', 1), 'is gone'],
    [
      'a list that is gone',
      serverWith('name = "a"'),
      { list_add: { path: 'groups', values: [1] } },
      'groups is gone',
    ],
  ])('refuses %s', (_, text, given, message) => expect(verbatim(text, given).message).toContain(message));
});
