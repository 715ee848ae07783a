import { describeModule, PackageError, patchPackage, rewriteRemoteCalls } from '..';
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
  unignore,
} from '../fixtures/patch';

const empty = 'resource "x_server" "a" {}\n';
const ignoring = (list) => lifecycleWith(`ignore_changes = ${list}`);
const call = (source) => `module "m" { source = "${source}" }\n`;

describe('directories', () => {
  it('patches all but the examples and tests that nothing calls', () => {
    const dirs = [
      'deep/down',
      'examples/asked',
      'examples/called',
      'examples/chained',
      'examples/idle',
      'modules/m/modules/test',
      'modules/m/tests',
      'modules/test',
      'test',
    ];
    const files = Object.fromEntries(dirs.map((dir) => [`${dir}/main.tf`, empty]));
    Object.assign(files, {
      'main.tf': call('./examples/called/'),
      'examples/called/call.tf': call('../chained'),
      'test/call.tf': call('../examples/idle'),
    });
    const result = patch(files, rule('r', ignore('name')), { calledDirs: ['examples/asked'] });
    const patched = [
      'deep/down',
      'examples/asked',
      'examples/called',
      'examples/chained',
      'modules/m/modules/test',
      'modules/test',
    ];
    expect(result).toMatchObject({ patchedDirs: ['.', ...patched], appliesIn: patched });
    expect(result.localCalls).toEqual([
      { from: '.', to: 'examples/called' },
      { from: 'examples/called', to: 'examples/chained' },
    ]);
  });

  it.each([
    [{ 'bad.tf': 'a {\n  b = \n}' }, 'bad.tf:2:7: Expected an expression'],
    [{ 'modules/m/bad.tf.json': '{\n "a": 1,\n}' }, 'modules/m/bad.tf.json:3:1: Expected a property name'],
    [{ 'main.tf': call('./lib'), 'lib/bad.tofu': '}' }, 'lib/bad.tofu:1:1'],
    [
      { 'main.tf': Buffer.from('# \xe9\na = "caf\xe9"\n', 'latin1') },
      'main.tf:2:9: The file is not saved as UTF-8',
    ],
    [
      { 'main.tf': Buffer.from('/* \xe9 */ caf\xe9 = 1\n', 'latin1') },
      'main.tf:1:12: The file is not saved as UTF-8',
    ],
  ])('refuses %j', (files, message) => {
    expect(() => patch(files, [])).toThrow(PackageError);
    expect(() => patch(files, [])).toThrow(message);
  });

  it('skips a directory elsewhere that does not parse, whole', () => {
    const result = edit(
      { 'main.tf': empty, '.hidden.tf': '}', 'gen/a.tf': empty, 'gen/b.tf': '{% if %}' },
      ignore('name'),
    );
    expect(result).toMatchObject({
      ok: true,
      skipped: [{ dir: 'gen', reason: expect.stringContaining('gen/b.tf:1:1') }],
    });
    expect(result.texts['gen/a.tf']).toBe(empty);
  });

  it('returns untouched files as they came, and keeps the execute bit', () => {
    const files = packageOf({ 'other.tf': 'locals {}' }).set('main.tf', {
      content: Buffer.from(empty),
      executable: true,
    });
    const result = patchPackage({ files, rules: [rule('r', ignore('name'))], schemas });
    expect(result.files.get('other.tf')).toBe(files.get('other.tf'));
    expect(result.files.get('main.tf').executable).toBe(true);
  });
});

it('follows the BOM, tabs and line ends of the file, and adds no final newline', () => {
  const result = edit('\uFEFFresource x_server a {}\r\nlocals {\n\té = 1\n}', ignore('name'));
  expect(result.text).toBe(
    '\uFEFFresource x_server a {\r\n\tlifecycle {\r\n\t\tignore_changes = [name]\r\n\t}\r\n}\r\nlocals {\n\té = 1\n}',
  );
});

it('patches what each client reads, and gives each an added block once', () => {
  const output = 'output "o" { value = 1 }';
  const added = (texts) => Object.keys(texts).filter((path) => texts[path].includes(output));
  const changes = [ignore('name'), { add_block: { hcl: output } }];
  const twins = edit({ 'main.tf': empty, 'main.tofu': empty }, changes).texts;
  expect(twins['main.tofu']).toBe(`${ignoring('[name]')}\n${output}\n`);
  expect(twins['main.tf']).toBe(twins['main.tofu']);
  expect(
    added(edit({ 'main.tf': empty, 'main.tofu': empty, 'z.tf': empty.replace('"a"', '"z"') }, changes).texts),
  ).toEqual(['z.tf']);
});

describe('override files', () => {
  const merged = (base, override, change) =>
    Object.values(edit({ 'main.tf': base, 'a_override.tf': override }, change).texts);

  it('adds to the list that wins', () => {
    expect(merged(ignoring('[size]'), ignoring('[tags]'), ignore('size'))).toEqual([
      ignoring('[size]'),
      ignoring('[tags, size]'),
    ]);
    expect(merged(ignoring('[tags]'), ignoring('[]'), ignore('size'))).toEqual([
      ignoring('[tags, size]'),
      ignoring('[]'),
    ]);
  });

  it('lets no hidden list come back', () => {
    expect(merged(ignoring('[size, tags]'), ignoring('[size]'), unignore('size'))).toEqual([
      ignoring('[]'),
      ignoring('[]'),
    ]);
  });

  it('sets the value that wins, and removes from both', () => {
    const [off, on] = [false, true].map((value) => lifecycleWith(`prevent_destroy = ${value}`));
    expect(merged(on, off, set('lifecycle.prevent_destroy', true))).toEqual([on, on]);
    const provisioned = serverWith('name = "n"', 'provisioner "file" {}');
    expect(merged(provisioned, provisioned, { remove: { path: 'provisioner' } })).toEqual([
      serverWith('name = "n"'),
      serverWith('name = "n"'),
    ]);
  });

  it("puts a condition on the winning value in the declaration's own block", () => {
    const [base, override] = merged(serverWith('size = 1'), serverWith('size = path.root'), {
      require: { condition: '{{ arg.size }} != 0', message: 'm' },
    });
    expect([base, override]).toEqual([
      expect.stringContaining('= path.root != 0'),
      serverWith('size = path.root'),
    ]);
  });
});

describe('JSON syntax', () => {
  const pretty = (value) => `${JSON.stringify(value, null, '\t')}\n`.replaceAll('\n', '\r\n');
  const json = (text, changes) => edit({ 'main.tf.json': text }, changes);

  it('reads a control character in a template back as it wrote it', () => {
    const check = { require: { condition: '{{ arg.name }} != ""', message: 'm' } };
    const { texts } = json('{"resource": {"x_server": {"a": {}}}}', [
      set('name', '"$${a}\\u0007\\t"'),
      check,
    ]);
    expect(texts['main.tf.json'].match(/"condition"/g)).toHaveLength(1);
  });
  const server = (body) => ({ resource: { x_server: { a: { '//': 'note', ...body } } } });

  it('writes in the style of the file', () => {
    const before = server({
      name: 'a-${path.root}',
      lifecycle: [{ ignore_changes: ['size', 'name'] }],
      provisioner: [{ file: {} }],
    });
    const changes = [
      unignore('size'),
      ignore('tags["a"]'),
      { remove: { path: 'provisioner' } },
      set('timeouts.create', '"$${x}"'),
      set('size', 'max(1, 2)'),
    ];
    const result = json(pretty(before), changes);
    expect(result.texts['main.tf.json']).toBe(
      pretty(
        server({
          name: 'a-${path.root}',
          lifecycle: [{ ignore_changes: ['name', 'tags["a"]'] }],
          size: '${max(1, 2)}',
          timeouts: { create: '$${x}' },
        }),
      ),
    );
    expect(result.changes[0].line).toBe(4);
  });

  it('keeps every other byte', () => {
    const text = (size) =>
      `\uFEFF[ {"resource" :{"x_server":[{"a":{ "id":12345678901234567890.0 ,"size":${size},"name":"\\u00e9"}}]}} ]`;
    expect(json(text('1'), set('size', 2)).texts['main.tf.json']).toBe(text('2'));
  });

  it('adds and removes blocks', () => {
    const add = { add_block: { hcl: 'variable "v" {\n  type = list(string)\n  default = ["$${a}"]\n}' } };
    const { texts } = json(JSON.stringify({ ...server({}), provider: { x: [{}] } }), [
      add,
      { match: { provider: 'x' }, remove: {} },
    ]);
    expect(JSON.parse(texts['main.tf.json'])).toEqual({
      ...server({}),
      variable: { v: { type: 'list(string)', default: ['${a}'] } },
    });
  });
});

describe('remote calls', () => {
  const files = {
    'main.tf':
      'module "a" {\n  source  = "n/a/x"\n  version = "~> 1.0"\n}\nmodule "b" { source = "git::https://example.com/b" }\n',
    'override.tf': 'module "a" {\n  version = "1.2.0"\n}\n',
    'lib/main.tf.json': '{"module": {"c": {"source": "n/c/x", "version": "3.0.0"}}}',
  };

  it('are listed with overrides merged', () => {
    expect(patch(files, []).remoteCalls).toEqual([
      { file: 'lib/main.tf.json', name: 'c', source: 'n/c/x', version: '3.0.0' },
      { file: 'main.tf', name: 'a', source: 'n/a/x', version: '1.2.0' },
      { file: 'main.tf', name: 'b', source: 'git::https://example.com/b', version: null },
    ]);
  });

  it('are pointed elsewhere or pinned', () => {
    const [c, a] = patch(files, []).remoteCalls;
    expect(
      textsOf(
        rewriteRemoteCalls(packageOf(files), [
          { call: a, source: './v/a', version: null },
          { call: c, version: '3.0.1' },
        ]),
      ),
    ).toEqual({
      'main.tf': files['main.tf'].replace('source  = "n/a/x"\n  version = "~> 1.0"', 'source = "./v/a"'),
      'override.tf': 'module "a" {\n}\n',
      'lib/main.tf.json': files['lib/main.tf.json'].replace('3.0.0', '3.0.1'),
    });
  });

  it("go with whether the upstream's code uses path.module", () => {
    expect(patch(serverWith('name = "${path.module}/a"'), []).usesPathModule).toBe(true);
    expect(
      edit(serverWith('name = "path.module"'), { require: { condition: 'true', message: 'm' } })
        .usesPathModule,
    ).toBe(false);
  });
});

it('describes inputs and outputs', () => {
  const files = packageOf({
    'm/main.tf':
      'variable "a" {\n  type = list(string)\n  description = <<-E\n    Text.\n  E\n}\nvariable "b" {}\n',
    'm/override.tf': 'variable "b" { default = null }\n',
    'm/out.tf.json': '{"output": {"o": {"value": 1, "sensitive": true, "description": "${d}"}}}',
  });
  expect(describeModule(files, 'm')).toEqual({
    inputs: [
      { name: 'a', type: 'list(string)', description: 'Text.\n', default: null, required: true },
      { name: 'b', type: null, description: null, default: 'null', required: false },
    ],
    outputs: [{ name: 'o', description: '${d}', sensitive: true }],
  });
});

it('describes a declaration wherever in its line it may start', () => {
  const files = packageOf({
    'a.tf': '\ufeffvariable "a" {}\r\n',
    'b.tf': '/* Why. */ variable "b" {}\n',
    'c.tf': 'locals {}\r\n\toutput"c" { value = 1 }\r\n',
    'd.tf': '# No variable here.\n',
  });
  const { inputs, outputs } = describeModule(files, '.');
  expect([...inputs, ...outputs].map(({ name }) => name)).toEqual(['a', 'b', 'c']);
  expect(describeModule(packageOf({ 'd.tf': '' }), '.')).toEqual({ inputs: [], outputs: [] });
});
