import { edit, serverWith, set } from '../fixtures/patch';

const dynamic = (type, ...content) => [
  `dynamic "${type}" {`,
  '  for_each = var.items',
  '  content {',
  ...content.map((line) => `    ${line}`),
  '  }',
  '}',
];

describe('set', () => {
  it.each([
    [['name = "n"'], 'timeouts.create', '"1h"', ['name = "n"', '', 'timeouts {', '  create = "1h"', '}']],
    [['name = "n" # own'], 'name', '"${upper("m")}"', ['name = upper("m") # own']],
    [['name = "n"'], 'count', 2, ['name  = "n"', 'count = 2']],
    [['name = "n"'], 'tags.A', '"1"', ['name = "n"', 'tags = {', '  A = "1"', '}']],
    [['tags = { B = "2" }'], 'tags["a/b"]', '"1"', ['tags = { B = "2", "a/b" = "1" }']],
    [['tags = var.tags'], 'tags.A', '"1"', ['tags = merge(var.tags, { A = "1" })']],
    [
      ['tags = var.tags'],
      'tags',
      'merge({ A = "1" }, {{ arg.tags }})',
      ['tags = merge({ A = "1" }, var.tags)'],
    ],
    [['size = min(500, 120)'], 'size', 'min({{ arg.size }}, 20)', ['size = min(min(500, 120), 20)']],
    [['size = abs(1) + abs(2)'], 'size', 'abs({{ arg.size }})', ['size = abs(abs(1) + abs(2))']],
    [['size = (1 +', '2)'], 'size', '{{ arg.size }} * 2', ['size = (1 +', '2) * 2']],
    [['name = "a"'], 'name', '"p-{{ arg.name }}"', ['name = "p-${"a"}"']],
    [['size = 1 + 2'], 'size', '{{ arg.size }} * 2', ['size = (1 + 2) * 2']],
    [['scaling { min = 1 }'], 'scaling[0].max', '2', ['scaling {', '  min = 1', '  max = 2', '}']],
    [
      ['port { number = 1 }', ...dynamic('port', 'number = 2')],
      'port.number',
      '3',
      ['port { number = 3 }', ...dynamic('port', 'number = 3')],
    ],
  ])('in %j, %s to %s', (before, path, value, after) => {
    expect(edit(serverWith(...before), set(path, value))).toMatchObject({
      outcome: 'enforced',
      text: serverWith(...after),
    });
  });

  it('is satisfied by the same value in another layout', () => {
    expect(edit(serverWith('groups = [', '  "a", # c', ']'), set('groups', '["a"]')).outcome).toBe(
      'already_satisfied',
    );
  });

  it('warns where a dynamic block that it cannot force may be absent', () => {
    const result = edit(serverWith(...dynamic('scaling', 'min = scaling.key')), set('scaling.max', '2'));
    expect(result.warnings).toMatchObject([{ code: 'dynamic_block_optional' }]);
  });

  it.each([
    [
      { output: 'o' },
      'output "o" { value = 1 }\n',
      'sensitive',
      true,
      'output "o" {\n  value     = 1\n  sensitive = true\n}\n',
    ],
    [{ variable: 'v' }, 'variable "v" { default = 1 }\n', 'default', '2', 'variable "v" { default = 2 }\n'],
    [
      { locals: true },
      'locals { a = 1 }\nlocals { b = 1 }\n',
      'b',
      '2',
      'locals { a = 1 }\nlocals { b = 2 }\n',
    ],
  ])('on %j', (match, before, path, value, after) => {
    expect(edit(before, { match, ...set(path, value) }).text).toBe(after);
  });

  it('changes one key of a provider requirement, in the terraform block that has them', () => {
    const source = (entry) => `terraform {}\nterraform {\n  required_providers {\n    x = ${entry}\n  }\n}\n`;
    const change = { match: { terraform: true }, ...set('required_providers.x.source', '"acme/x"') };
    const expected = source('{\n      version = "~> 1.0"\n      source  = "acme/x"\n    }');
    expect(edit(source('"~> 1.0"'), change).text).toBe(expected);
    expect(edit(expected.replace('acme', 'other'), change).text).toBe(expected);
  });

  it.each([
    ['colour', 'there is no "colour"'],
    ['arn', 'read-only'],
    ['scaling', 'it is a block'],
    ['port[1].label', 'dynamic blocks hide'],
    ['provisioner.command', 'there is no "provisioner" block'],
  ])('fails on %s', (path, why) => {
    expect(edit(serverWith(...dynamic('port', 'number = 1')), set(path, '1')).message).toContain(why);
  });
});

describe('remove', () => {
  it.each([
    [['name = "n"', '', 'port { number = 1 }', '', ...dynamic('port', 'number = 2')], 'port', ['name = "n"']],
    [dynamic('port', 'number = 2', 'label  = "l"'), 'port.label', dynamic('port', 'number = 2')],
    [['tags = { A = 1, B = 2 }'], 'tags.A', ['tags = { B = 2 }']],
    [
      ['provisioner "file" {}', 'provisioner "local-exec" {}'],
      'provisioner.file',
      ['provisioner "local-exec" {}'],
    ],
  ])('in %j, %s', (before, path, after) => {
    expect(edit(serverWith(...before), { remove: { path } }).text).toBe(serverWith(...after));
  });

  it('takes the whole block with its blank line, and leaves comments', () => {
    const result = edit(`locals {}\n\n${serverWith('name = "n"')}\n# Last.\n`, { remove: null });
    expect(result.text).toBe('locals {}\n\n# Last.\n');
  });

  it('takes the comment after a closing brace with the block', () => {
    expect(edit('resource "x_server" "a" {\n} # a\n\nlocals {}\n', { remove: null }).text).toBe(
      'locals {}\n',
    );
  });

  it('fails on a key of a computed value', () => {
    expect(edit(serverWith('tags = var.tags'), { remove: { path: 'tags.A' } }).message).toContain(
      'is computed',
    );
  });
});

describe('require', () => {
  const check = (condition) => ({ require: { condition, message: 'Not ${this}: {{ block.address }}' } });

  it('adds a precondition on the argument as the other edits leave it', () => {
    const { text } = edit(`variable "v" {}\n${serverWith('size = 1')}`, [
      check('{{ arg.size }} > 0'),
      set('size', 'var.v'),
    ]);
    expect(text).toContain(
      '    precondition {\n      condition     = var.v > 0\n      error_message = "Not $${this}: x_server.a"\n    }\n',
    );
  });

  it('gives a constant condition a reference', () => {
    expect(edit(serverWith('size = 1'), check('{{ arg.name }} != null')).text).toContain(
      '= path.module != "" && (null != null)\n',
    );
  });

  it('adds a validation to a variable, which must mention it', () => {
    const match = { variable: '*' };
    expect(edit('variable "v" {}', { match, ...check('{{ block.address }} != 1') }).text).toContain(
      '  validation {\n    condition     = var.v != 1\n',
    );
    expect(edit('variable "v" {}', { match, ...check('true') }).message).toContain('must refer to var.v');
  });
});

it('sets every required_version, since each of them counts', () => {
  const settings = (version) => `terraform {\n  required_version = "${version}"\n}\n`;
  const { texts } = edit(
    { 'a.tf': settings('~> 0.14'), 'b.tf': settings('< 1') },
    { match: { terraform: true }, ...set('required_version', '">= 1.5"') },
  );
  expect(texts).toEqual({ 'a.tf': settings('>= 1.5'), 'b.tf': settings('>= 1.5') });
});
