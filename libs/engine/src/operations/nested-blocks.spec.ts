import { patchPackage, ruleDefinitionSchema } from '..';
import { edit, packageOf, rule, schemas, serverWith, set, textsOf } from '../fixtures/patch';

const port = (number, label) => ['port {', `  number = ${number}`, `  label  = "${label}"`, '}'];
const dynamic = (label) => [
  'dynamic "port" {',
  '  for_each = [1]',
  '  content {',
  `    number = 1`,
  `    label  = "${label}"`,
  '  }',
  '}',
];
const ports = serverWith(...port(80, 'web'), '', ...dynamic('admin'));
const hcl = port(22, 'ssh').join('\n');

it.each([
  ['port[label == "web"].number', 'number = 80'],
  ['port[label == "admin"].number', 'number = 1'],
  ['port[for_each == [ 1 ] && label == "admin"].number', 'number = 1'],
  ['port[for_each == null].number', 'number = 80'],
])('sets %s in that block alone', (path, old) => {
  expect(edit(ports, set(path, 9)).text).toBe(ports.replace(old, 'number = 9'));
});

it("changes a dynamic block's own for_each", () => {
  expect(edit(ports, set('port[label == "admin"].for_each', '[]')).text).toBe(ports.replace('[1]', '[]'));
});

it('removes one block among several, static or dynamic', () => {
  expect(edit(ports, { remove: { path: 'port[label == "admin"]' } }).text).toBe(
    serverWith(...port(80, 'web')),
  );
  expect(edit(ports, { remove: { path: 'port[number == 80]' } }).text).toBe(serverWith(...dynamic('admin')));
});

it('counts a selector that fits no block as no match', () => {
  expect(edit(ports, set('port[label == "db"].number', 9))).toMatchObject({
    outcome: 'not_applicable',
    edits: [{ matches: 0 }],
  });
});

it('adds a block after the others of its type, or before one', () => {
  expect(edit(ports, { add_nested: { hcl } }).text).toBe(
    serverWith(...port(80, 'web'), '', ...dynamic('admin'), '', ...port(22, 'ssh')),
  );
  expect(edit(ports, { add_nested: { hcl, before: 'label == "web"' } }).text).toBe(
    serverWith(...port(22, 'ssh'), '', ...port(80, 'web'), '', ...dynamic('admin')),
  );
});

it("adds a block to a dynamic block's content, with its placeholders filled", () => {
  const policy = (...more) =>
    `data "x_policy" "a" {\n  dynamic "statement" {\n    for_each = [1]\n    content {\n      sid = "A"\n${more.join('')}    }\n  }\n}\n`;
  const added = { path: 'statement[sid == "A"].condition', hcl: 'condition {\n of = "{{ block.name }}"\n}' };
  expect(edit(policy(), { match: { data: 'x_policy' }, add_nested: added }).text).toBe(
    policy('\n      condition {\n        of = "a"\n      }\n'),
  );
});

it('adds a block once, though another rule goes on to change it', () => {
  const rules = [
    rule('adds', { add_nested: { hcl } }),
    rule('sets', { when: { has: 'port' }, ...set('port.number', 23) }),
  ];
  const { files } = patchPackage({ files: packageOf(serverWith('name = "a"')), rules, schemas });
  expect(textsOf(files)['main.tf']).toBe(serverWith('name = "a"', '', ...port(23, 'ssh')));
});

it.each([
  [
    'one of that name',
    ports,
    { path: 'port[label == "web"]', hcl: port(81, 'web').join('\n') },
    'the module has `port { number = 80',
  ],
  [
    'one that may occur once',
    serverWith('scaling {', '  min = 1', '}'),
    { hcl: 'scaling {\n min = 2\n}' },
    'the module has `scaling { min = 1',
  ],
  ['any, where it expects none', ports, { hcl, expect: null }, 'expects nothing'],
  ['none to go before', ports, { hcl, before: 'label == "db"' }, 'there is no port[label == "db"]'],
  ['a type that lacks it', ports, { hcl: 'door {}' }, 'which its type lacks'],
])('refuses to add a block beside %s', (_, text, added, message) => {
  expect(edit(text, { add_nested: added })).toMatchObject({
    outcome: 'failed',
    message: expect.stringContaining(message),
  });
});

it.each([
  [set('port[label != "a" == b].number', 1), 'picks no block'],
  [{ add_nested: { path: 'scaling', hcl } }, 'end it with "port"'],
  [{ add_nested: { path: 'port[label == "a"]', hcl } }, 'does not have label'],
  [{ add_nested: { hcl: 'a = 1' } }, 'one block'],
  [{ match: { dir: '.' }, ...set('a', 1) }, 'a kind of block'],
  [{ replace_ref: { from: 'a[b == 1]', to: 'c' } }, 'is no path'],
])('says what is wrong with %j', (given, message) => {
  const { error } = ruleDefinitionSchema.safeParse({
    id: 'a',
    title: 'a',
    edits: [{ match: { resource: 'x_server' }, ...given }],
  });
  expect(error?.issues[0].message).toContain(message);
});

describe('blocks without a name', () => {
  const moved = (from, to) => `moved {\n  from = x_server.${from}\n  to   = x_server.${to}\n}\n`;
  const text = `${moved('a', 'b')}\n${moved('c', 'd')}`;
  const match = { moved: true, where: 'from == x_server.c' };

  it('are picked by `where`', () => {
    expect(edit(text, { match, ...set('to', 'x_server.e') }).text).toBe(
      `${moved('a', 'b')}\n${moved('c', 'e')}`,
    );
    expect(edit(text, { match, remove: {} }).text).toBe(moved('a', 'b'));
  });

  it('are added to a directory, after the last of their kind', () => {
    const result = edit(
      { 'main.tf': serverWith('name = "a"'), 'moves.tf': text },
      { match: { dir: '.' }, add_block: { hcl: moved('e', 'f') } },
    );
    expect(result.texts['moves.tf']).toBe(`${text}\n${moved('e', 'f')}`);
  });

  it('a check may read its own data source', () => {
    const check =
      'check "up" {\n  data "x_probe" "a" {}\n\n  assert {\n    condition     = data.x_probe.a.ok\n    error_message = "Down."\n  }\n}\n';
    expect(edit(text, { match: { dir: '.' }, add_block: { hcl: check } }).text).toBe(`${text}\n${check}`);
  });
});
