import {
  audited,
  diskWith,
  fix,
  keyed,
  locked,
  logged,
  planned,
  remedied,
  retained,
  set,
} from '../../fixtures/fixes';

const diskOf = (text, inputs = {}) => planned(text, 'aws_disk.this', inputs)[0];

describe('a remedy for an argument', () => {
  it('writes it under a comment, records it, and needs no check', () => {
    const { text, controls } = fix(diskWith('name = "a"'), locked);
    expect(text).toBe(diskWith('name = "a"', '# Forkless fix: locked', 'locked = true'));
    expect(controls).toMatchObject([{ outcome: 'enforced', verdict: 'fixed', changes: [] }]);
    expect(controls[0].fixes).toMatchObject([
      { file: 'main.tf', address: 'aws_disk.this', line: 4, endLine: 4, newOnly: false, undo: 'reverts' },
    ]);
  });

  it('does nothing without `fix`, or to code that complies', () => {
    expect(fix(diskWith('days = 1'), retained, { fix: false }).fixes).toEqual([]);
    expect(fix(diskWith('days = 30'), retained)).toMatchObject({
      text: diskWith('days = 30'),
      outcomes: ['already_satisfied'],
    });
  });

  it("keeps the caller's key, and fills in an absent or empty one", () => {
    const { text } = fix(diskWith('key = var.key'), keyed);
    expect(['mine', null, ''].map((key) => diskOf(text, { key }).key)).toEqual([
      'mine',
      'our-key',
      'our-key',
    ]);
  });

  it('adds to a list', () => {
    expect(diskOf(fix(diskWith('exports = ["error"]'), audited).text).exports).toEqual(['error', 'audit']);
  });

  it.each([undefined, '', 7])('only checks while its parameter is %p, and names that', (key) => {
    expect(fix(diskWith('key = var.key'), keyed, { params: { key } }).controls).toMatchObject([
      { fixes: [], missingParams: ['key'], changes: [{ action: 'added a precondition' }] },
    ]);
  });

  it('only checks where its own value would not pass', () => {
    const weak = remedied('weak', { path: 'days', at_least: 7 }, set('days', 3));
    expect(fix(diskWith('days = var.days'), weak)).toMatchObject({
      fixes: [],
      codes: ['fix_skipped'],
      messages: [expect.any(String)],
    });
  });

  it('only checks where the module allows no provider that has it', () => {
    const recent = remedied('recent', { path: 'locked', is: true }, set('locked', true), {
      min_provider: '4.0',
    });
    const under = (version) =>
      fix(
        `terraform {\n  required_providers {\n    aws = { version = "${version}" }\n  }\n}\n${diskWith('locked = var.locked')}`,
        recent,
      );
    expect(under('~> 3.0')).toMatchObject({ fixes: [], codes: ['fix_skipped'] });
    expect(under('>= 3.0').fixes).toHaveLength(1);
  });

  it('leaves an instance that it is not for to the check', () => {
    const partial = remedied(
      'partial',
      { path: 'locked', is: true },
      set('locked', true, { where: { path: 'engine', is: 'new' } }),
    );
    const { text, messages } = fix(diskWith('engine = var.engine', 'locked = var.locked'), partial);
    expect(['new', 'old'].map((engine) => diskOf(text, { engine, locked: false }).locked)).toEqual([
      true,
      false,
    ]);
    expect(messages).toHaveLength(1);
  });

  it('leaves a waived instance alone', () => {
    const { text } = fix(diskWith('name = var.name'), locked, {
      exemptions: [{ path: 'name', is: 'scratch' }],
    });
    expect(['scratch', 'data'].map((name) => diskOf(text, { name }).locked)).toEqual([null, true]);
  });

  it('takes no comment on trust', () => {
    const forged = diskWith('# Forkless fix: locked', 'locked = var.locked');
    expect(fix(forged, locked).controls).toMatchObject([
      { fixes: [], changes: [{ action: 'added a precondition' }] },
    ]);
  });

  it('writes into the override file that decides the argument', () => {
    const { files, fixes } = fix(
      { 'main.tf': diskWith('days = 30'), 'override.tf': diskWith('days = 1') },
      retained,
    );
    expect([files['main.tf'], files['override.tf']].map((text) => diskOf(text).days)).toEqual([30, 7]);
    expect(fixes).toMatchObject([{ file: 'override.tf' }]);
  });

  it('writes into JSON', () => {
    const { files } = fix(
      { 'main.tf.json': JSON.stringify({ resource: { aws_disk: { this: { name: 'a', days: 1 } } } }) },
      retained,
    );
    expect(JSON.parse(files['main.tf.json']).resource.aws_disk.this).toEqual({ name: 'a', days: 7 });
  });

  describe('that one engine can do without', () => {
    const byDefault = {
      all: [
        { path: 'engine', is: 'safe' },
        { path: 'encrypted', set: false },
      ],
    };
    const sealed = remedied(
      'sealed',
      { any: [{ path: 'encrypted', is: true }, byDefault] },
      set('encrypted', true),
    );

    it.each([
      ['plain', null, true],
      ['plain', false, true],
      ['safe', null, null],
      ['safe', false, true],
    ])('makes, for the engine %s, %p into %p', (engine, encrypted, wanted) => {
      const { text } = fix(diskWith('engine = var.engine', 'encrypted = var.encrypted'), sealed);
      expect(diskOf(text, { engine, encrypted }).encrypted).toBe(wanted);
    });

    it('sets it where the module never does', () => {
      expect(diskOf(fix(diskWith('engine = "plain"'), sealed).text).encrypted).toBe(true);
    });
  });
});

describe('a remedy for a block', () => {
  const ours = { enabled: true, bucket: 'our-logs' };

  it('adds it', () => {
    expect(diskOf(fix(diskWith(), logged).text).logs).toEqual([ours]);
  });

  it("adds it only where the module's dynamic one makes none", () => {
    const dynamic = [
      'dynamic "logs" {',
      'for_each = var.on ? [1] : []',
      'content {',
      'enabled = true',
      'bucket = "mine"',
      '}',
      '}',
    ];
    const { text } = fix(diskWith(...dynamic), logged);
    expect(diskOf(text, { on: true }).logs).toEqual([{ enabled: true, bucket: 'mine' }]);
    expect(diskOf(text, { on: false }).logs).toEqual([ours]);
  });

  it('switches it on, and fills in a required argument that was empty while it was off', () => {
    const { text } = fix(
      diskWith('logs {', 'enabled = var.on', 'bucket = var.bucket', 'prefix = "p"', '}'),
      logged,
    );
    expect(diskOf(text, { on: false, bucket: 'mine' }).logs).toEqual([
      { enabled: true, bucket: 'mine', prefix: 'p' },
    ]);
    expect(diskOf(text, { on: false, bucket: '' }).logs).toEqual([{ ...ours, prefix: 'p' }]);
  });

  it('does not take a required argument for set', () => {
    const named = remedied('named', { path: 'logs.bucket', set: true }, set('logs.bucket', '"our-logs"'));
    const { text } = fix(diskWith('logs {', 'bucket = var.bucket', '}'), named);
    expect(diskOf(text, { bucket: '' }).logs).toEqual([{ bucket: 'our-logs' }]);
  });

  it('tells its own from the others by their key', () => {
    const has = {
      all: [
        { path: 'name', is: 'insights' },
        { path: 'value', is: 'on' },
      ],
    };
    const insights = remedied(
      'insights',
      { some: 'setting', has },
      { set_block: { path: 'setting', key: { name: 'insights' }, values: { value: '"on"' } } },
    );
    const setting = (name) => ['setting {', `name = "${name}"`, 'value = "off"', '}'];
    const wanted = [
      { name: 'other', value: 'off' },
      { name: 'insights', value: 'on' },
    ];
    expect(diskOf(fix(diskWith(...setting('other')), insights).text).setting).toEqual(wanted);
    expect(diskOf(fix(diskWith(...setting('other'), ...setting('insights')), insights).text).setting).toEqual(
      wanted,
    );
  });

  it("does not repeat another control's work", () => {
    const where = { not: { path: 'engine', is: 'old' } };
    const [first, second] = ['a', 'b'].map((id) =>
      remedied(
        id,
        { path: 'logs.enabled', is: true },
        { set_block: { path: 'logs', values: { enabled: true, prefix: '"p"' } }, where },
      ),
    );
    const module = diskWith('engine = var.engine', 'logs {', 'enabled = var.on', 'prefix = var.prefix', '}');
    expect(fix(module, [first, second]).fixes.map(({ after }) => after)).toEqual([
      fix(module, first).fixes[0].after,
    ]);
  });
});
