import { ignoredPaths, resolveParams, ruleDefinitionSchema } from '..';
import { edit, ignore, lifecycleWith, patch, rule, serverWith, set } from '../fixtures/patch';

const plain = serverWith('name = "n"');
const given = (type, p, more) => ({ params: { p: { type, ...more } }, values: { p } });

describe('placeholders', () => {
  it.each([
    ['{{ params.p }}', 'a"\n${b}%{c}', '"a\\"\\n$${b}%%{c}"'],
    ['"x-{{params.p}}"', '${b}"', '"x-$${b}\\""'],
    ['"${{ params.p }}"', '{b}', '"$\\u007bb}"'],
    ['<<E\n{{ params.p }}\nE', 'E\n${b}', '<<E\n${"E\\n$${b}"}\nE'],
    ['"{{ .Values }} {{ block.type }}"', '', '"{{ .Values }} x_server"'],
    ['{{ block.name }}', '', '"a"'],
    ['"{{ arg.size }}-{{ arg.tags.A }}"', '', '"${null}-${null}"'],
  ])('%j with %j stays text', (value, p, code) => {
    expect(edit(plain, set('name', value), given('string', p)).text).toBe(plain.replace('"n"', () => code));
  });

  it('writes lists, numbers and paths as literals', () => {
    expect(edit(plain, set('groups', '{{ params.p }}'), given('list(number)', [1, -2])).text).toContain(
      'groups = [1, -2]',
    );
    expect(edit(plain, set('name', '{{ params.p }}'), given('path', 'var.secret')).text).toContain(
      'name = "var.secret"',
    );
  });

  it('splices lists into match and values, and expands one inside an item', () => {
    const params = {
      types: { type: 'list(resource_type)' },
      paths: { type: 'list(path)' },
      keys: { type: 'list(string)' },
    };
    const values = { types: ['y', 'x_server'], paths: ['name', 'scaling.0.min'], keys: ['a', 'b"]'] };
    const change = {
      match: { resource: '{{ params.types }}' },
      ...ignore('{{ params.paths }}', 'tags[{{ params.keys }}]'),
    };
    expect(edit('resource "x_server" "a" {}\n', change, { params, values }).text).toBe(
      lifecycleWith('ignore_changes = [name, scaling[0].min, tags["a"], tags["b\\"]"]]'),
    );
    expect(ignoredPaths(rule('r', change, { params, values }))).toEqual([
      { types: ['y', 'x_server'], paths: ['name', 'scaling[0].min', 'tags.a', 'tags["b\\"]"]'] },
    ]);
  });

  it('knows what a whole new lifecycle block ignores', () => {
    const adding = (hcl) => ignoredPaths(rule('r', { match: { resource: 'x_server' }, add_nested: { hcl } }));
    expect(adding('lifecycle {\n  ignore_changes = [name, tags.a]\n}')).toEqual([
      { types: ['x_server'], paths: ['name', 'tags.a'] },
    ]);
    expect(adding('scaling {\n  ignore_changes = [name]\n}')).toEqual([]);
  });

  it('lets no parameter widen a name into code', () => {
    expect(edit(plain, set('name', 'local.x_{{ params.p }}'), given('string', 'a + 1')).message).toContain(
      'cannot be part of a name',
    );
  });

  it('refuses to expand past its limit', () => {
    const huge = given('list(string)', Array(200).fill('x'.repeat(4000)));
    expect(edit(plain, set('groups', '{{ params.p }}'), huge).message).toContain('limit of 256 KB');
  });
});

describe('match and when', () => {
  const files = {
    'main.tf': `${plain}resource "y" "b" { tags = {} }\nresource "y" "c" {}\n`,
    'modules/m/main.tf': 'resource "x_server" "d" {}\n',
  };
  const changed = (change, options) =>
    edit(
      files,
      { match: { resource: '*' }, ...set('lifecycle.prevent_destroy', true), ...change },
      options,
    ).changes.map(({ address }) => address.at(-1));

  it.each([
    [{ match: { resource: ['y', 'x_*'], name: ['a', 'c'] } }, 'ac'],
    [{ match: { resource: '*', dir: 'modules/*' } }, 'd'],
    [{ match: { resource: '*', dir: '.' } }, 'abc'],
    [{ match: { data: '*' } }, ''],
    [{ when: { has: 'name' } }, 'a'],
    [{ unless: { has: ['name', 'tags'] } }, 'cd'],
    [{ when: { schema_has: 'tags' } }, 'abd'],
    [{ when: { schema_has: 'arn' } }, ''],
  ])('%j picks %j', (change, names) => expect(changed(change).join('')).toBe(names));

  it('switches edits by a parameter', () => {
    expect(changed({ when: { param: 'p' } }, given('list(string)', undefined, { default: [] }))).toEqual([]);
    expect(changed({ when: { param: 'p' } }, given('bool', true))).toHaveLength(4);
  });
});

it('stops rules that would take too long', () => {
  const source = Array.from({ length: 4000 }, (_, i) => `resource "x_server" "n${i}" {}\n`).join('');
  const rules = Array.from({ length: 10 }, (_, i) => rule(`r${i}`, Array(50).fill(ignore('name'))));
  expect(patch(source, rules)).toMatchObject({
    ok: false,
    message: expect.stringContaining('limit on the work of one build'),
  });
});

describe('parameters', () => {
  it.each([
    ['string', undefined, 'missing'],
    ['list(string)', [], 'missing'],
    ['number', '1', 'invalid'],
    ['bool', 'true', 'invalid'],
    ['path', 'a[*].b', 'invalid'],
    ['path', 'a] # b', 'invalid'],
    ['resource_type', 'aws_*', 'invalid'],
    ['list(string)', 'a', 'invalid'],
    ['list(string)', Array(201).fill('a'), 'invalid'],
  ])('a %s given %j is %s', (type, p, problem) => {
    expect(resolveParams(rule('r', ignore('name'), given(type)).definition, { p })).toMatchObject({
      ok: false,
      problem,
      param: 'p',
    });
  });

  it('fills in defaults and refuses unknown names', () => {
    const { definition } = rule('r', ignore('name'), given('number', undefined, { default: 3 }));
    expect(resolveParams(definition)).toEqual({ ok: true, values: { p: 3 } });
    expect(resolveParams(definition, { q: 1 })).toMatchObject({
      problem: 'unknown',
      message: expect.stringContaining('It takes: p'),
    });
  });

  it('makes a rule that lacks one not_configured', () => {
    expect(edit(plain, ignore('name'), given('string'))).toMatchObject({
      ok: false,
      outcome: 'not_configured',
      text: plain,
    });
  });
});

it.each([
  [{}, '', 'exactly one of: list_add'],
  [{ match: { resource: 'a', data: 'b' }, remove: {} }, '.match', 'exactly one of: resource'],
  [set('a b', '1'), '.set.path', 'is no path'],
  [set('a', '1\nb = 2'), '.set.value', 'no valid HCL'],
  [set('a', '{{ params.nope }}'), '.set.value', 'no parameter "nope"'],
  [set('a', '{{ block.nope }}'), '.set.value', 'is no placeholder'],
  [set('a', '1 # {{ block.name }}'), '.set.value', 'in a comment'],
  [ignore('a', 'b[*].c'), '.list_add.values.1', 'is no reference'],
  [{ add_block: { hcl: 'resource "a" {}' } }, '.add_block.hcl', 'with 1 labels'],
  [{ add_block: { hcl: 'output "a b" {}' } }, '.add_block.hcl', 'no valid name'],
  [{ when: { param: 'nope' }, remove: {} }, '.when.param', 'no parameter'],
  [{ match: { resource: '{{ block.type }}' }, remove: {} }, '.match.resource', 'params.NAME'],
  [{ remove_provider: {} }, '.remove_provider', 'needs a match on: provider'],
])('the format refuses %j', (change, field, why) => {
  const { error } = ruleDefinitionSchema.safeParse({
    id: 'r',
    title: 'R',
    edits: [{ match: { resource: 'a' }, ...change }],
  });
  expect(error.issues.map(({ path, message }) => [path.join('.'), message])).toEqual([
    [`edits.0${field}`, expect.stringContaining(why)],
  ]);
});
