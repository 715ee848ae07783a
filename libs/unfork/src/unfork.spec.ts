import { fitOf, nearestRelease, unfork } from '.';

const packageOf = (texts) =>
  new Map(
    Object.entries(typeof texts === 'string' ? { 'main.tf': texts } : texts).map(([path, text]) => [
      path,
      { content: Buffer.from(text), executable: false },
    ]),
  );
const derived = (upstream, fork, more = {}) =>
  unfork({ id: 'ours', upstream: packageOf(upstream), fork: packageOf(fork), ...more });
const operations = (upstream, fork) =>
  derived(upstream, fork).rule.definition.edits.map(({ match: _, ...operation }) => operation);
const queue = (...lines) =>
  `resource "aws_sqs_queue" "a" {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
const policy = (...statements) =>
  `data "aws_iam_policy_document" "a" {\n${statements.map((body) => `  statement {\n    ${body.replace('; ', '\n    ')}\n  }\n`).join('')}}\n`;

it.each([
  [
    'a value',
    queue('name = "a"'),
    queue('name = "b"'),
    [{ set: { path: 'name', expect: '"a"', value: '"b"' } }],
  ],
  [
    'a key',
    queue('tags = merge({}, { a = 1 })'),
    queue('tags = merge({}, { a = 1, "b/c" = 2 })'),
    [{ set: { path: 'tags["b/c"]', expect: null, value: 2 } }],
  ],
  [
    'a new lifecycle',
    queue(),
    queue('lifecycle { ignore_changes = [tags] }'),
    [{ list_add: { path: 'lifecycle.ignore_changes', values: ['tags'] } }],
  ],
  [
    'a lifecycle that went',
    queue('lifecycle { ignore_changes = [tags] }'),
    queue(),
    [{ list_remove: { path: 'lifecycle.ignore_changes', values: ['tags'] } }],
  ],
  [
    'a local',
    'locals { a = 1 }\nlocals { b = 2 }\n',
    'locals {\n b = 3\n a = 1\n}\n',
    [{ set: { path: 'b', expect: 2, value: 3 } }],
  ],
  [
    'one statement of several',
    policy('sid = "A"; actions = ["a", "c"]', 'sid = "B"', 'effect = "Deny"'),
    policy('sid = "A"; actions = ["a", "b", "c"]', 'effect = "Deny"'),
    [
      { list_add: { path: 'statement[sid == "A"].actions', values: ['"b"'], before: '"c"' } },
      { remove: { path: 'statement[sid == "B"]', expect: 'statement {\n  sid = "B"\n}\n' } },
    ],
  ],
])('writes the smallest edit for %s', (_, upstream, fork, expected) =>
  expect(operations(upstream, fork)).toEqual(expected),
);

it('keeps the order of nested blocks, which a provider may read as a list', () => {
  expect(operations(policy('sid = "A"', 'sid = "B"'), policy('sid = "B"', 'sid = "A"'))).not.toEqual([]);
});

it('takes formatting, comments, order, line ends and moves between files for no difference', () => {
  const upstream = {
    'main.tf': `variable "a" {}\n${queue('name = "a"', 'tags = { a = 1, b = 2 }')}`,
    'run.sh': 'a\nb\n',
  };
  const fork = {
    'queue.tf': `\uFEFF# Ours\r\n${queue('tags={\r\nb=2\r\na=1\r\n}', 'name="a" // same')}`,
    'vars.tf.json': '{"variable": {"a": {}}}',
    'run.sh': '\uFEFFa\r\nb\r\n',
  };
  expect(derived(upstream, fork)).toMatchObject({ groups: [], unexpressed: [], leftOut: [] });
});

it('gives one rule for a fork, however its checkout saved it', () => {
  const upstream = { 'main.tf': queue('name = "a"') };
  const fork = { 'main.tf': queue('name = <<EOT\nb\nEOT'), 'new.sh': 'a\n' };
  const saved = Object.fromEntries(
    Object.entries(fork).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]),
  );
  expect(derived(upstream, saved).rule.text).toBe(derived(upstream, fork).rule.text);
});

it.each([
  ['an override file', { 'main_override.tf': queue('name = "c"') }],
  [
    'a block under an override',
    { 'main.tf': queue('name = "b"', 'delay_seconds = 1'), 'override.tf': queue('name = "c"') },
  ],
  ['a file for OpenTofu', { 'main.tofu': queue('name = "c"') }],
  ['a kind of block that we do not know', { 'main.tf': `${queue('name = "a"')}action "a" "b" {}\n` }],
  ['a binary file', { 'code.zip': Buffer.from([0, 255]) }],
  [
    'a text that YAML finds hard',
    { 'a.tpl': ' \n', 'b.tpl': '\n\n a\n \n', 'c.tpl': '---\n\u0085#\r', 'd.tpl': '' },
  ],
])('expresses %s', (_, more) => {
  const upstream = { 'main.tf': queue('name = "a"') };
  const { rule, unexpressed } = derived(upstream, { ...upstream, ...more });
  expect([unexpressed, fitOf(rule, packageOf({ ...upstream, ...more })).status]).toEqual([
    [],
    'no_longer_needed',
  ]);
});

it('leaves out what no module reads, and says so', () => {
  const main = 'output "a" {\n  value = file("${path.module}/docs/a.md")\n}\n';
  const files = (text) => ({
    'main.tf': main,
    ...Object.fromEntries(
      ['README.md', '.github/ci.yml', 'examples/a/x.txt', 'prod.tfvars', 'docs/a.md', 'fn/README.md'].map(
        (path) => [path, text],
      ),
    ),
  });
  const result = derived(files('old\n'), files('new\n'));
  expect(result.groups.map(({ title }) => title)).toEqual(['docs/a.md', 'fn/README.md']);
  expect(result.leftOut).toEqual(['.github/ci.yml', 'README.md', 'examples/a/x.txt', 'prod.tfvars']);
  expect(derived(files('old\n'), files('new\n'), { allFiles: true, leaveOut: ['*.tfvars'] }).leftOut).toEqual(
    ['prod.tfvars'],
  );
});

it.each([
  ['a file past the limit', { 'big.zip': Buffer.alloc(2_000_000) }, 'big.zip', 'past the limit'],
  ['a reserved name', { 'forkless_modules/a.txt': 'a' }, 'forkless_modules/a.txt', 'reserved name'],
  [
    'a fork that is invalid',
    { 'main.tf': queue('name = var.gone') },
    'aws_sqs_queue.a in main.tf',
    'no valid module',
  ],
])('writes no rule for %s', (_, more, where, why) => {
  const { rule, unexpressed } = derived(queue(), { 'main.tf': queue(), ...more });
  expect([rule, unexpressed]).toEqual([undefined, [{ where, why: expect.stringContaining(why) }]]);
});

it('points out the built-in rules that make an edit, and what else they change', () => {
  const bucket = (name, body = '') => `resource "aws_s3_bucket" "${name}" {\n${body}}\n`;
  const { builtIn } = derived(
    bucket('a') + bucket('b'),
    bucket('a', 'lifecycle {\nprevent_destroy = true\nignore_changes = [acl]\n}\n') + bucket('b'),
  );
  expect(builtIn).toEqual([
    {
      rule: 'lifecycle_ignore_changes',
      params: { types: ['aws_s3_bucket'], paths: ['acl'] },
      edits: [2],
      other_changes: 1,
    },
    { rule: 'lifecycle_prevent_destroy_data', params: {}, edits: [1], other_changes: 1 },
  ]);
});

it('takes a new submodule that has a provider_meta for each of two providers', () => {
  const versions = (...names) =>
    `terraform {\n${names.map((name) => `provider_meta "${name}" {}\n`).join('')}}\n`;
  const unexpressed = (text) =>
    derived(queue(), { 'main.tf': queue(), 'modules/a/main.tf': text }).unexpressed;
  expect(unexpressed(versions('a', 'b'))).toEqual([]);
  expect(unexpressed(versions('a', 'a'))).toMatchObject([{ why: expect.stringContaining('twice') }]);
});

it('stays within the limit on work with an edit for each of 1,000 blocks of one type', () => {
  const variables = (value) =>
    Array.from({ length: 1000 }, (_, i) => `variable "v${i}" { default = ${value} }\n`).join('');
  expect(operations(variables(1), variables(2))).toHaveLength(1000);
});

it.each([
  ['applies', queue('name = "a"', 'delay_seconds = 1', 'fifo_queue = true')],
  ['applies_in_part', queue('name = "a"')],
  ['no_longer_needed', queue('name = "b"')],
  ['clashes', queue('name = "c"', 'delay_seconds = 1')],
  ['clashes', queue('name = "a"').replace('"a" {', '"renamed" {')],
  ['clashes', 'resource {{'],
])('on a later release, a rule %s', (status, release) => {
  const { rule } = derived(queue('name = "a"', 'delay_seconds = 1'), queue('name = "b"'));
  expect(fitOf(rule, packageOf(release)).status).toBe(status);
});

it.each([0, 1, 37, 198, 199])(
  'finds release %i of 200 as the nearest, without fetching most',
  async (wanted) => {
    const release = (n, more = '') =>
      packageOf(Array.from({ length: n + 1 }, (_, i) => `variable "v${i}" {}\n`).join('') + more);
    const fetchPackage = jest.fn(async (_, version) => ({ files: release(Number(version.split('.')[1])) }));
    const versions = Array.from({ length: 200 }, (_, i) => `1.${199 - i}.0`);
    const upstream = { listVersions: async (address) => ({ address, versions }), fetchPackage };
    const { version } = await nearestRelease(
      upstream,
      { namespace: 'a', name: 'b', provider: 'c' },
      release(wanted, 'variable "ours" {}\n'),
    );
    expect(version).toBe(`1.${wanted}.0`);
    expect(fetchPackage.mock.calls.length).toBeLessThan(30);
  },
);
