import { control, disk, encrypted, patch } from '../../fixtures/controls';
import { estimatedFunctions } from '../advice/estimated-functions';
import { evaluate } from '../code/evaluate';
import { parseCode } from '../code/from-syntax';
import { UNKNOWN } from '../code/functions';

const warn = { settings: { mode: 'warn' } };

describe('a control that warns', () => {
  it('asserts on every instance in a check block, and leaves the resource as it is', () => {
    const resource = disk('for_each  = var.disks\n  encrypted = each.value.safe');
    const { files, controls } = patch({ 'main.tf': resource }, [encrypted], warn);
    expect(files['main.tf']).toBe(`${resource}
check "controls_of_aws_disk_this" {
  assert {
    condition = !contains([for instance in var.disks : tobool(coalesce(instance.safe, false))], false)
    error_message = join(" ", [
      "Control 'encrypted': in aws_disk.this, it is wrong. Module input: \`disks[*].safe\`. Fix it.",
      "See https://f.example/c/encrypted",
    ])
  }
}
`);
    expect(controls[0].changes).toEqual([
      { file: 'main.tf', address: 'aws_disk.this', line: 7, action: 'added a warning' },
    ]);
  });

  it.each([
    [{ boot: { encrypted: true, key: UNKNOWN } }, true],
    [{ boot: { encrypted: false, key: UNKNOWN } }, false],
    [{}, true],
  ])(
    'reads the optional blocks of %j without `try`, which one unknown value would make unknown',
    (given, holds) => {
      const resource = disk(
        'dynamic "boot" {\nfor_each = try([var.disk.boot], [])\ncontent { encrypted = boot.value.encrypted }\n}',
      );
      const boot = control('boot', 'aws_disk', { every: 'boot', has: { path: 'encrypted', is: true } });
      const { files } = patch({ 'main.tf': resource }, [boot], warn);
      const condition = /condition\s*= ([^]*?)\s*error_message/.exec(files['main.tf'])[1];
      const disks = new Map(
        Object.entries(given).map(([name, body]) => [name, new Map(Object.entries(body))]),
      );
      expect(condition).not.toContain('try(');
      expect(evaluate(parseCode(condition), () => disks, estimatedFunctions)).toBe(holds);
    },
  );

  it.each([
    ['main.tf', disk('encrypted = var.safe')],
    ['main.tf', disk('encrypted = var.safe').replaceAll('\n', '\r\n')],
    ['main.tf.json', JSON.stringify({ resource: { aws_disk: { this: { encrypted: '${var.safe}' } } } })],
  ])('changes nothing the second time, in %s', (name, text) => {
    const { files, outcomes } = patch({ [name]: text }, [encrypted], warn);
    expect(outcomes).toEqual(['enforced']);
    expect(patch(files, [encrypted], warn)).toMatchObject({ files, outcomes: ['already_satisfied'] });
  });
});

describe('a waiver for some resources', () => {
  const settings = { exemptions: [{ path: 'name', in: ['logs'] }] };

  it.each([
    ['name = "logs"', 'already_satisfied'],
    ['name = "data"', 'enforced'],
    ['', 'enforced'],
  ])('leaves a disk with %j %s', (body, outcome) => {
    expect(patch({ 'main.tf': disk(body) }, [encrypted], { settings }).outcomes).toEqual([outcome]);
  });

  it('leaves it to the plan where the name is an input', () => {
    expect(patch({ 'main.tf': disk('name = var.name') }, [encrypted], { settings })).toMatchObject({
      files: { 'main.tf': expect.stringContaining('contains(["logs"], coalesce(var.name') },
      codes: [],
    });
  });
});

describe('a long part that two checks share', () => {
  const long =
    'coalesce(var.settings.encryption.enabled, var.settings.encryption.default, var.account_default, false)';
  const twin = control('twin', 'aws_disk', {
    all: [
      { path: 'encrypted', is: true },
      { path: 'key', set: true },
    ],
  });
  const texts = (more = '') => ({
    'main.tf': disk(`count = var.create ? 1 : 0\nencrypted = ${long}\nkey = var.key`) + more,
  });

  it("becomes a local that is evaluated only where the resource's own code is", () => {
    const { files } = patch(texts(), [encrypted, twin]);
    expect(files['main.tf'].match(/local\.checked_settings/g)).toHaveLength(2);
    expect(files['main.tf']).toMatch(/checked_settings = \(\s+var\.create\s+\? tobool\([^:]+: null/);
    expect(patch(files, [encrypted, twin]).files).toEqual(files);
  });

  it("takes no name of the module's", () => {
    const { files } = patch(texts('locals { checked_settings = 1 }\n'), [encrypted, twin]);
    expect(files['main.tf'].match(/local\.checked_settings\w*/g)).toEqual(
      Array(2).fill('local.checked_settings_2'),
    );
  });

  it('stays in place where it reads the instance', () => {
    const body = `for_each = var.disks\nencrypted = ${long.replace('var.account_default', 'each.value.encrypted')}\nkey = var.key`;
    expect(patch({ 'main.tf': disk(body) }, [encrypted, twin]).files['main.tf']).not.toContain('locals');
  });
});
