import { control, disk, encrypted, patch } from '../../fixtures/controls';

const flag = (name, value) => `variable "${name}" {\n type = bool\n default = ${value}\n}\n`;
const input = (name, value, type = 'any') =>
  `variable "${name}" {\n type = ${type}\n default = ${value}\n}\n`;
const kept = control('kept', 'aws_disk', { path: 'days', at_least: 1 });
const strict = control('strict', 'aws_disk', {
  companion: 'aws_disk_policy',
  via: 'disk',
  has: { path: 'strict', is: true },
});

it.each([
  ['a default that complies', flag('safe', true) + disk('encrypted = var.safe'), 'satisfied', ['safe']],
  ['a default that does not', flag('safe', false) + disk('encrypted = var.safe'), 'needs_input', ['safe']],
  ['a required input', `variable "safe" {}\n${disk('encrypted = var.safe')}`, 'decided_at_plan', ['safe']],
  ['no input', disk(''), 'dead_end', []],
  [
    'an input that cannot help',
    flag('old', false) + disk('encrypted = var.old ? false : null'),
    'dead_end',
    [],
  ],
  [
    "an optional attribute's default",
    input('disk', '{}', 'object({ safe = optional(bool, true) })') + disk('encrypted = var.disk.safe'),
    'satisfied',
    ['disk.safe'],
  ],
  [
    'a key that the default lacks',
    input('disk', '{}') + disk('encrypted = try(var.disk.safe, lookup(var.disk, "old", null))'),
    'needs_input',
    ['disk.safe', 'disk.old'],
  ],
  [
    'a resource that is off by default',
    flag('create', false) +
      flag('safe', false) +
      disk('count = var.create ? 1 : 0\nencrypted = var.create && var.safe'),
    'satisfied',
    ['safe'],
  ],
  [
    'a switch that can veto the cure',
    flag('allowed', true) + flag('safe', false) + disk('encrypted = var.allowed && var.safe'),
    'needs_input',
    ['safe', 'allowed'],
  ],
])('judges %s', (_, text, verdict, inputs) => {
  expect(patch({ 'main.tf': text }).controls[0]).toMatchObject({ verdict, inputs });
});

it('offers the input that carries the value, not one that raises it by the way', () => {
  const body = 'days = var.blue_green != null ? coalesce(var.days, 1) : var.days';
  const { messages } = patch({ 'main.tf': input('blue_green', null) + input('days', null) + disk(body) }, [
    kept,
  ]);
  expect(messages).toEqual([expect.stringContaining('it is wrong. Module input: `days`. Fix it.')]);
});

it('offers, of the switches that create a companion, only the one that makes it comply', () => {
  const policy =
    'resource "aws_disk_policy" "this" {\ncount = var.logs || var.tls || var.audit ? 1 : 0\ndisk = aws_disk.this.id\nstrict = var.tls\n}\n';
  const flags = ['logs', 'tls', 'audit'].map((name) => flag(name, false)).join('');
  expect(patch({ 'main.tf': flags + disk('') + policy }, [strict]).controls[0].inputs).toEqual(['tls']);
});

it("offers a companion's own switch, and not the inputs that only create the companion", () => {
  const policy =
    'resource "aws_disk_policy" "this" {\ncount = var.tls || length(var.readers) > 0 || var.own != null ? 1 : 0\ndisk = aws_disk.this.id\nstrict = var.tls ? true : var.own\n}\n';
  const inputs = flag('tls', false) + input('readers', '[]') + input('own', null);
  expect(patch({ 'main.tf': inputs + disk('') + policy }, [strict]).controls[0].inputs).toEqual(['tls']);
});

it('says which inputs are needed together', () => {
  const text =
    flag('a', false) +
    flag('b', false) +
    flag('c', false) +
    disk('encrypted = var.a && (var.b || var.c && false)');
  expect(patch({ 'main.tf': text }).messages[0]).toContain('Module input: `a`, `b`, together.');
});

it("judges a submodule by what the root's defaults pass on", () => {
  const root = `${flag('encrypt', false)}module "disk" {\nsource = "./modules/disk"\nsafe = var.encrypt\n}\n`;
  const child = flag('safe', true) + disk('encrypted = var.safe');
  expect(patch({ 'main.tf': root, 'modules/disk/main.tf': child }).controls[0]).toMatchObject({
    verdict: 'needs_input',
    inputs: ['encrypt'],
  });
  expect(patch({ 'main.tf': '', 'modules/disk/main.tf': child }).controls[0]).toMatchObject({
    verdict: 'satisfied',
    inputs: ['safe (of modules/disk)'],
  });
});

it.each(['block', 'warn'])('says first that the cure replaces the resource, under %s', (mode) => {
  const replacing = { ...encrypted, replaces: { aws_disk: ['encrypted'] }, instead: 'Copy it.' };
  const [message] = patch({ 'main.tf': disk('encrypted = var.safe') }, [replacing], {
    settings: { mode },
  }).messages;
  expect(message).toMatch(
    /^Control 'encrypted': changing `encrypted` can replace the resource.* Copy it\..*is wrong.*`safe`/,
  );
});
