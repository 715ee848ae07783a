import { MAX_NESTING } from '@forkless/hcl';
import fc from 'fast-check';
import { control, disk, encrypted, patch } from '../fixtures/controls';
import { packageOf } from '../fixtures/patch';
import { ruleDefinitionSchema } from '../rules/check-rule';
import { ignoresCheckedAttribute } from '.';

const rule = (edit) => ({
  definition: ruleDefinitionSchema.parse({
    id: 'tweak',
    title: 'Tweak',
    description: 'Tweaks.',
    edits: [{ match: { resource: 'aws_*' }, ...edit }],
  }),
});
const tokens = control('tokens', 'aws_disk', { path: 'options.tokens', is: 'required' });
const logged = control('logged', 'aws_disk', { companion: 'aws_disk_log', via: 'disk' });

describe('a control', () => {
  it('adds a precondition, and says on which line', () => {
    const { files, controls } = patch({ 'main.tf': `# Disks\n${disk('encrypted = var.safe')}` });
    expect(files['main.tf']).toBe(`# Disks
resource "aws_disk" "this" {
  encrypted = var.safe

  lifecycle {
    precondition {
      condition = tobool(coalesce(var.safe, false))
      error_message = (
        "Control 'encrypted': it is wrong. Module input: \`safe\`. Fix it. See https://f.example/c/encrypted"
      )
    }
  }
}
`);
    expect(controls).toMatchObject([
      {
        control: 'encrypted',
        outcome: 'enforced',
        appliesIn: ['.'],
        changes: [{ file: 'main.tf', address: 'aws_disk.this', line: 6, action: 'added a precondition' }],
      },
    ]);
  });

  it('leaves code that complies, or that it is not about, as it is', () => {
    expect(patch({ 'main.tf': disk('encrypted = "true"') })).toMatchObject({
      files: { 'main.tf': disk('encrypted = "true"') },
      outcomes: ['already_satisfied'],
    });
    expect(patch({ 'main.tf': 'resource "aws_vpc" "this" {}\n' }).outcomes).toEqual(['not_applicable']);
  });

  it('is not satisfied by a precondition that only borrows its name', () => {
    const fake = `lifecycle {\n precondition {\n condition = var.x == var.x\n error_message = "Control 'encrypted': it is wrong."\n }\n }`;
    expect(patch({ 'main.tf': disk(`encrypted = var.safe\n${fake}`) }).outcomes).toEqual(['enforced']);
  });

  it('reports beside another control with the same condition', () => {
    const { files } = patch({ 'main.tf': disk('') }, [encrypted, tokens]);
    expect(files['main.tf'].match(/Control '\w+'/g)).toEqual(["Control 'encrypted'", "Control 'tokens'"]);
  });

  it('checks the code as the rules leave it', () => {
    const rules = [rule({ set: { path: 'encrypted', value: 'false' } })];
    expect(patch({ 'main.tf': disk('encrypted = true') }, [encrypted], { rules })).toMatchObject({
      outcomes: ['enforced'],
      codes: ['control_unsatisfiable'],
    });
  });

  it('gives the same bytes in any order, and changes nothing the second time', () => {
    const bodies = [
      'encrypted = var.a',
      'count = var.n',
      'options { tokens = local.t }',
      'lifecycle { prevent_destroy = true }',
      '# note',
    ];
    const all = [encrypted, tokens, logged];
    fc.assert(
      fc.property(
        fc.shuffledSubarray(bodies),
        fc.shuffledSubarray(all, { minLength: 3 }),
        fc.constantFrom('\n', '\r\n'),
        (lines, shuffled, eol) => {
          const texts = { 'main.tf': disk(lines.join('\n  ')).replaceAll('\n', eol) };
          const { files } = patch(texts, all);
          expect(patch(texts, shuffled).files).toEqual(files);
          expect(patch(files, all)).toMatchObject({ files, outcomes: all.map(() => 'already_satisfied') });
        },
      ),
      { seed: 5, numRuns: 40 },
    );
  });

  it.each([
    [
      'clients that need different checks',
      { 'main.tf': disk('encrypted = true'), 'a_override.tofu': disk('encrypted = var.safe') },
      encrypted,
      'one check cannot serve both',
    ],
    [
      'a companion switched by its own resource',
      {
        'main.tf': `${disk('')}resource "aws_disk_log" "this" {\n  count = aws_disk.this.size > 1 ? 1 : 0\n  disk = aws_disk.this.id\n}\n`,
      },
      logged,
      'depends on aws_disk.this itself',
    ],
    [
      'nesting at the limit',
      { 'main.tf': disk(`encrypted = ${'f('.repeat(MAX_NESTING - 2)}var.a${')'.repeat(MAX_NESTING - 2)}`) },
      encrypted,
      'nested too deeply',
    ],
  ])('fails closed on %s', (_, texts, definition, reason) => {
    expect(patch(texts, [definition])).toMatchObject({
      ok: false,
      controls: [{ outcome: 'failed', message: expect.stringContaining(reason) }],
    });
  });

  it('leaves to the plan what would take too long to work out', () => {
    const loops = `${'[for i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] : '.repeat(12)}i${']'.repeat(12)}`;
    expect(patch({ 'main.tf': disk(`encrypted = contains(flatten(${loops}), 10)`) }).outcomes).toEqual([
      'enforced',
    ]);
  });

  it("does not take another resource's companion for its own", () => {
    const other = 'resource "aws_disk_log" "this" {\n  disk = var.elsewhere\n}\n';
    expect(patch({ 'main.tf': disk('') + other }, [logged]).codes).toEqual(['control_unsatisfiable']);
    expect(patch({ 'main.tf': disk('name = var.elsewhere') + other }, [logged]).outcomes).toEqual([
      'already_satisfied',
    ]);
  });
});

describe("a control's message", () => {
  const child = `variable "safe" { default = false }\n${disk('encrypted = var.safe')}`;
  const call = (source, body) => `module "disks" {\n  source = "${source}"\n  ${body}\n}\n`;

  it('follows locals, lookups and iterators to the input', () => {
    const dynamic =
      'dynamic "options" {\n for_each = local.options\n content { tokens = lookup(options.value, "mode", null) }\n }';
    const { files } = patch(
      { 'main.tf': `locals { options = var.metadata == null ? [] : [var.metadata] }\n${disk(dynamic)}` },
      [tokens],
    );
    expect(files['main.tf']).toContain('Module input: `metadata.mode`.');
  });

  it('names the input that picks from a table', () => {
    const { files } = patch({ 'main.tf': disk('encrypted = local.tiers[var.tier].encrypted') });
    expect(files['main.tf']).toContain('Module input: `tier`.');
  });

  it('follows a local call to the root, and leaves out what only creates the resource', () => {
    const root = call(
      './modules/disk',
      'for_each = var.create ? var.disks : {}\n  safe = each.value.encrypt',
    );
    const { files } = patch({ 'main.tf': root, 'modules/disk/main.tf': child });
    expect(files['modules/disk/main.tf']).toContain('Module input: `disks[*].encrypt`.');
    expect(files['modules/disk/main.tf']).toContain('In a direct call of modules/disk: `safe`.');
  });

  it('names what creates a forbidden resource, which the manifest warns of', () => {
    const { files, codes } = patch({ 'main.tf': disk('for_each = var.disks') }, [
      control('none', 'aws_disk', 'absent'),
    ]);
    expect(files['main.tf']).toContain('Module input: `disks`.');
    expect(codes).toEqual(['control_unsatisfiable']);
  });

  it('follows a call from another package', () => {
    const files = packageOf({ 'main.tf': call('acme/disk/aws', 'safe = var.encrypt_disks') });
    const callers = [
      {
        files,
        call: { file: 'main.tf', name: 'disks', source: 'acme/disk/aws', version: null },
        subdir: '.',
      },
    ];
    expect(patch({ 'main.tf': child }, [encrypted], { callers }).files['main.tf']).toContain(
      'Module input: `encrypt_disks`. Fix it.',
    );
  });

  it('comes with a warning where the root passes no input on', () => {
    const texts = (body) => ({ 'main.tf': call('./modules/disk', body), 'modules/disk/main.tf': child });
    expect(patch(texts('')).warnings).toEqual([
      {
        code: 'control_unsatisfiable',
        message: expect.stringMatching(/module\.disks passes on no input.*waiver/),
      },
    ]);
    expect(patch(texts('safe = true')).warnings).toEqual([]);
    expect(patch(texts('safe = var.safe')).warnings).toEqual([]);
  });
});

describe('a rule that ignores changes', () => {
  const ignoring = (path) => rule({ list_add: { path: 'lifecycle.ignore_changes', values: [path] } });

  it.each(['options', 'options[0].tokens'])('to %s is flagged', (path) => {
    expect(ignoresCheckedAttribute(ignoring(path), tokens)).toBe(
      `Rule 'tweak' ignores changes to ${path} of aws_disk, which control 'tokens' checks.`,
    );
    expect(
      patch({ 'main.tf': disk('options { tokens = var.t }') }, [tokens], { rules: [ignoring(path)] })
        .warnings,
    ).toEqual([{ code: 'control_attribute_ignored', message: expect.stringContaining("by rule 'tweak'") }]);
  });

  it.each(['tags', 'options[0].hops'])('to %s is not', (path) => {
    expect(ignoresCheckedAttribute(ignoring(path), tokens)).toBeUndefined();
  });
});
