import { control, disk, patch } from '../../fixtures/controls';

const logged = control('logged', 'aws_disk', { companion: 'aws_disk_log', via: 'disk' });
const kept = control('kept', 'aws_disk', {
  companion: 'aws_disk_log',
  via: 'disk',
  has: { path: 'days', at_least: 7 },
});
const log = (body) => `resource "aws_disk_log" "this" {\n  ${body}\n}\n`;
const call = (name, body = '') => `module "${name}" {\n  source = "./${name}"\n  ${body}\n}\n`;
const output = (value) => `output "id" {\n  value = ${value}\n}\n`;
const elsewhere = { settings: { params: { elsewhere: true } } };

describe('a companion that the module cannot see', () => {
  it.each(['block', 'warn'])('is explained under %s, with how to declare it', (mode) => {
    const { messages, warnings } = patch({ 'main.tf': disk('') }, [logged], { settings: { mode } });
    for (const text of [messages[0], warnings[0]?.message])
      expect(text).toMatch(
        /cannot see any `aws_disk_log` that is made outside it.*parameter `elsewhere` to true/,
      );
  });

  it('is declared, and never satisfied', () => {
    expect(patch({ 'main.tf': disk('') }, [logged], elsewhere)).toMatchObject({
      files: { 'main.tf': disk('') },
      controls: [{ outcome: 'declared', verdict: 'declared', declaredIn: ['.'] }],
      codes: [],
    });
  });

  it('needs no declaration where the module always makes it', () => {
    const texts = { 'main.tf': disk('') + log('disk = aws_disk.this.id\ndays = var.days') };
    const { outcomes, messages } = patch(texts, [kept, logged], elsewhere);
    expect(outcomes).toEqual(['enforced', 'already_satisfied']);
    expect(messages).toEqual([expect.not.stringContaining('elsewhere')]);
  });
});

describe("a companion in a module's caller", () => {
  const texts = (value = 'aws_disk.this.id', more = '') => ({
    'main.tf': `variable "on" {\n default = false\n}\n${call('disk')}${log('count = var.on ? 1 : 0\ndisk = module.disk.id')}`,
    'disk/main.tf': disk('') + output(value) + more,
  });

  it("is cured by the root's input, and never by the one that Forkless adds", () => {
    const { messages, controls } = patch(texts(), [logged]);
    expect(controls).toMatchObject([{ verdict: 'needs_input', inputs: ['on'] }]);
    expect(messages).toEqual([expect.not.stringContaining('forkless_')]);
  });

  it('is written once, and recorded', () => {
    const { files, controls } = patch(texts(), [logged]);
    expect(controls[0]?.changes).toContainEqual(
      expect.objectContaining({ file: 'main.tf', address: 'module.disk', line: 4 }),
    );
    expect(files['main.tf']).toMatch(/forkless_id_has_disk_log_\w+ = tobool\(var\.on\)/);
    expect(patch(files, [logged]).files).toEqual(files);
  });

  it('is not believed of an input that the module switched on itself', () => {
    const [name] = /forkless_\w+/.exec(patch(texts(), [logged]).files['main.tf'])!;
    expect(patch(texts(undefined, `variable "${name}" {\n default = true\n}\n`), [logged]).codes).toEqual([
      'control_unsatisfiable',
    ]);
  });

  it('counts for none of several resources that one output holds', () => {
    const several = texts('{ a = aws_disk.this.id, b = aws_disk.b.id }', 'resource "aws_disk" "b" {}\n');
    expect(patch(several, [logged]).codes).toEqual(['control_unsatisfiable', 'control_unsatisfiable']);
  });
});

describe('a companion in a called module', () => {
  it('does not count where only that module knows whether it is made', () => {
    const child = `variable "disk" {}\ndata "aws_zone" "this" {}\n${log('count = data.aws_zone.this.size\ndisk = var.disk')}`;
    const texts = { 'main.tf': disk('') + call('log', 'disk = aws_disk.this.id'), 'log/main.tf': child };
    expect(patch(texts, [logged])).toMatchObject({ ok: true, codes: ['control_unsatisfiable'] });
  });

  it('is looked for in modules that call each other, and in locals that double', () => {
    const locals = [...Array(40).keys()]
      .map((i) => `l${i} = var.x ? local.l${i + 1} : local.l${i + 1}`)
      .join('\n');
    const child = `variable "x" {}\nlocals {\n${locals}\nl40 = var.x\n}\n${log('disk = local.l0')}module "again" {\n source = "../log"\n x = var.x\n}\n`;
    const texts = { 'main.tf': disk('') + call('log', 'x = var.x'), 'log/main.tf': child };
    expect(patch(texts, [logged]).codes).toEqual(['control_unsatisfiable']);
  });
});
