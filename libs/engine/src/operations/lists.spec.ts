import { edit, ignore, lifecycleWith, serverWith, unignore } from '../fixtures/patch';

describe('list_add', () => {
  it('creates the list and its parents, and reports the line', () => {
    const result = edit(`# One.\n${serverWith('name = "n"')}`, ignore('scaling.0.min', 'tags["a/b"]'));
    expect(result.text).toBe(
      `# One.\n${serverWith('name = "n"', '', 'lifecycle {', '  ignore_changes = [scaling[0].min, tags["a/b"]]', '}')}`,
    );
    expect(result.changes).toEqual([
      {
        file: 'main.tf',
        address: 'x_server.a',
        line: 6,
        action: 'added scaling[0].min, tags["a/b"] to lifecycle.ignore_changes',
      },
    ]);
  });

  it.each(['[scaling.0.min]', '["scaling.0.min"]', '[scaling[0]["min"]]', '[scaling]', 'all'])(
    'is satisfied by %s',
    (list) => {
      expect(edit(lifecycleWith(`ignore_changes = ${list}`), ignore('scaling[0].min')).outcome).toBe(
        'already_satisfied',
      );
    },
  );

  it("leaves a container's own lifecycle alone", () => {
    const source = 'resource "y_pod" "a" {\n  container {\n    lifecycle {}\n  }\n}\n';
    expect(edit(source, { match: { resource: 'y_*' }, ...ignore('name') }).text).toBe(
      source.replace(/}\n$/, '\n  lifecycle {\n    ignore_changes = [name]\n  }\n}\n'),
    );
  });

  it('adds a depends_on entry to every match but the one it names', () => {
    const source = `${serverWith('name = "a"')}resource "x_server" "b" {}\n`;
    expect(edit(source, { list_add: { path: 'depends_on', values: ['x_server.a'] } }).text).toBe(
      source.replace('{}', '{\n  depends_on = [x_server.a]\n}'),
    );
  });

  it('adds values to an ordinary list', () => {
    const result = edit(serverWith('groups = ["a"]'), {
      list_add: { path: 'groups', values: ['"a"', '"b"'] },
    });
    expect(result.text).toBe(serverWith('groups = ["a", "b"]'));
  });

  it.each([
    ['colour', 'there is no "colour"'],
    ['port[0].number', '"port" is a set'],
    ['scaling.min', 'needs an index'],
    ['name.first', '"name" is a single value'],
    ['count', 'no attribute of the resource'],
  ])('fails to ignore %s', (path, why) => {
    const result = edit(serverWith('name = "n"'), ignore(path));
    expect(result).toMatchObject({ ok: false, outcome: 'failed', message: expect.stringContaining(why) });
    expect(result.message).toContain('x_server.a in main.tf');
  });

  it('fails on a list that is computed', () => {
    const result = edit(serverWith('groups = var.groups'), { list_add: { path: 'groups', values: ['"b"'] } });
    expect(result.message).toContain('Use "set" with {{ arg.groups }}');
  });
});

describe('list_remove', () => {
  it('removes every spelling, each with the comment after it', () => {
    const source = lifecycleWith(
      'ignore_changes = [',
      '  # above',
      '  "scaling.0.min", # Always ignored',
      '  name,',
      '  scaling[0].min,',
      ']',
    );
    expect(edit(source, unignore('scaling.0.min')).text).toBe(
      lifecycleWith('ignore_changes = [', '  # above', '  name,', ']'),
    );
  });

  it('creates nothing', () => {
    expect(edit(serverWith('name = "n"'), unignore('name'))).toMatchObject({
      outcome: 'already_satisfied',
      changes: [],
    });
  });

  it.each([
    ['all', 'ignore_changes = all'],
    ['[scaling]', 'ignores all of scaling'],
  ])('fails on %s, which would go on ignoring it', (list, why) => {
    expect(edit(lifecycleWith(`ignore_changes = ${list}`), unignore('scaling[0].min')).message).toContain(
      why,
    );
  });

  it('narrows an entry, whichever edit comes first', () => {
    const result = edit(lifecycleWith('ignore_changes = [tags]'), [ignore('tags["a"]'), unignore('tags')]);
    expect(result.text).toBe(lifecycleWith('ignore_changes = [tags["a"]]'));
  });
});

it('takes null for an empty list, and numbers for entries', () => {
  const change = { path: 'groups', values: [80, true] };
  expect(edit(serverWith('groups = null'), { list_add: change }).text).toBe(
    serverWith('groups = [80, true]'),
  );
  expect(edit(serverWith('groups = null'), { list_remove: change }).outcome).toBe('already_satisfied');
});
