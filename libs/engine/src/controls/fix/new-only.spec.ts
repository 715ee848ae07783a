import { diskWith, fix, remedied, sealed, set } from '../../fixtures/fixes';
import { estimatedFunctions } from '../advice/estimated-functions';
import { evaluate } from '../code/evaluate';
import { parseCode } from '../code/from-syntax';
import { UNKNOWN } from '../code/functions';

const ignored = (text) => /ignore_changes = (.*)/.exec(text)?.[1];

/** What the warning's assertion gives for these inputs, and these attributes of the disk. */
function assertion(text, inputs, attributes) {
  const condition = /assert \{\s*condition\s*= ([^]*?)\s*error_message/.exec(text)[1];
  const lookup = (name) =>
    name === 'aws_disk.this' ? new Map(Object.entries(attributes)) : (inputs[name.slice(4)] ?? null);
  return evaluate(parseCode(condition), lookup, estimatedFunctions);
}

describe('an argument that replaces its resource', () => {
  it('is set for new resources alone, and a live one gets a warning even under `block`', () => {
    const { text, fixes, messages, codes } = fix(diskWith('encrypted = var.encrypted'), sealed, {
      mode: 'block',
    });
    expect(ignored(text)).toBe('[encrypted]');
    expect(text).not.toContain('precondition');
    expect([true, false].map((encrypted) => assertion(text, {}, { encrypted }))).toEqual([true, false]);
    expect(messages).toEqual([expect.stringMatching(/exists already.*replaces the resource.*Copy it\./)]);
    expect(fixes).toMatchObject([{ newOnly: true, undo: 'replaces' }]);
    expect(codes).toEqual([]);
  });

  it('is not ignored where the module complies', () => {
    expect(fix(diskWith('encrypted = true'), sealed).text).toBe(diskWith('encrypted = true'));
  });

  it.each([
    ['[name]', '[name, encrypted]'],
    ['all', 'all'],
  ])("joins the module's own `ignore_changes = %s`", (own, wanted) => {
    expect(ignored(fix(diskWith('lifecycle {', `ignore_changes = ${own}`, '}'), sealed).text)).toBe(wanted);
  });

  it('is ignored in the override file whose `ignore_changes` counts', () => {
    const { files } = fix(
      { 'main.tf': diskWith(), 'override.tf': diskWith('lifecycle {', 'ignore_changes = [name]', '}') },
      sealed,
    );
    expect(ignored(files['override.tf'])).toBe('[name, encrypted]');
  });

  it('is not read where it stays unset, since a new resource does not know it yet', () => {
    const byDefault = {
      all: [
        { path: 'engine', is: 'safe' },
        { path: 'encrypted', set: false },
      ],
    };
    const control = {
      ...sealed,
      checks: [{ resource: ['aws_disk'], require: { any: [{ path: 'encrypted', is: true }, byDefault] } }],
    };
    const { text } = fix(diskWith('engine = var.engine', 'encrypted = var.encrypted'), control);
    expect(assertion(text, { engine: 'safe' }, { encrypted: UNKNOWN })).toBe(true);
    expect(assertion(text, { engine: 'safe', encrypted: false }, { encrypted: false })).toBe(false);
    expect(assertion(text, { engine: 'plain' }, { encrypted: false })).toBe(false);
  });

  describe('in a block', () => {
    const more = { replaces: { aws_disk: ['boot.encrypted'] }, instead: 'Copy it.' };
    const boot = remedied(
      'boot',
      { path: 'boot.encrypted', is: true },
      set('boot.encrypted', true),
      {},
      more,
    );

    it("leaves the block's other arguments to the caller", () => {
      expect(ignored(fix(diskWith('boot {', 'size = var.size', '}'), boot).text)).toBe('[boot[0].encrypted]');
    });

    it("that only the remedy writes keeps the block's defaults from a live resource too", () => {
      expect(ignored(fix(diskWith(), boot).text)).toBe('[boot]');
    });
  });
});

describe('a remedy that replaces nothing', () => {
  const locked = (remedy) => remedied('locked', { path: 'locked', is: true }, set('locked', true), remedy);

  it('can be for new resources alone', () => {
    const { fixes, messages } = fix(diskWith(), locked({ new_only: { aws_disk: ['locked'] } }));
    expect(fixes).toMatchObject([{ newOnly: true, undo: 'reverts' }]);
    expect(messages).toEqual([expect.stringContaining('is not safe on a live resource')]);
  });

  it('can say that taking it back does', () => {
    expect(fix(diskWith(), locked({ irreversible: true })).fixes).toMatchObject([
      { newOnly: false, undo: 'replaces' },
    ]);
  });
});
