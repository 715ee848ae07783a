import { judgeEntry } from './judge-entry';

const item = { version: '1.1.0', status: 'pending', message: null, outcomes: [], files: [] };
const served = (report = {}) => ({
  error: null,
  report: { outcomes: {}, files: [], vendored: [], ...report },
});
const broken = { ...served(), error: { message: 'A rule failed.', passing: false } };
const unreachable = { error: { message: 'The upstream is down.', passing: true } };
const patched = served({ files: [{ path: 'main.tf', unified: 'a diff' }] });
const vendoring = (version) =>
  served({
    vendored: [{ module: 'acme/key/aws', path: 'key', version }],
    files: [{ path: 'key/main.tf', unified: version }],
  });

it.each([
  ['served alike', patched, patched, { status: 'unchanged' }],
  ['patched anew', served(), patched, { status: 'changed', files: ['main.tf'] }],
  ['refused anew', served(), undefined, { status: 'refused', message: 'Not allowed.' }],
  ['failing anew', served(), broken, { status: 'failed', message: 'A rule failed.' }],
  ['refused by both', undefined, undefined, { status: 'already_refused' }],
  ['failing under both', broken, broken, { status: 'already_refused' }],
  ['failing today and refused by the draft', broken, undefined, { status: 'already_refused' }],
  ['failing today only, with the same files', broken, served(), { status: 'changed' }],
  ['not built for a passing reason', unreachable, unreachable, { status: 'failed' }],
  ["not built for today's Baseline only", unreachable, patched, { status: 'failed', files: [] }],
  [
    'vendoring another version',
    vendoring('2.0.0'),
    vendoring('1.0.0'),
    { status: 'changed', files: [], message: 'The nested module acme/key/aws would go from 2.0.0 to 1.0.0.' },
  ],
])('judges what is %s', (_, before, after, expected) => {
  expect(judgeEntry({ item, refusal: after ? undefined : 'Not allowed.' }, { before, after })).toMatchObject(
    expected,
  );
});

it('reports a failure of the version that a range would fall back to', () => {
  const entry = { item: { ...item, next_version: '1.0.0' } };
  expect(judgeEntry(entry, { before: patched, after: broken })).toMatchObject({
    status: 'failed',
    files: [],
  });
});

describe('fixes', () => {
  const fix = (address, undo, value = 'a') => ({
    file: 'main.tf',
    address,
    undo,
    unified: `+  x = ${value}\n`,
  });
  const fixing = (byControl) =>
    served({
      outcomes: Object.fromEntries(
        Object.entries(byControl).map(([id, fixes]) => [id, { outcome: 'enforced', fixes }]),
      ),
    });
  const [log, key] = [fix('aws_flow_log.this', 'deletes'), fix('aws_db_instance.this', 'replaces')];
  const all = fixing({ logs: [log], encrypted: [key], backups: [fix('aws_db_instance.this', 'reverts')] });
  const judged = (before, after) => judgeEntry({ item }, { before, after });

  it.each([
    ['end', all, served(), ['deletes aws_flow_log.this', 'replaces aws_db_instance.this'], []],
    ['begin', served(), all, [], ['deletes aws_flow_log.this', 'replaces aws_db_instance.this']],
    [
      'get other values',
      all,
      fixing({ logs: [{ ...log, unified: '+  x = b\n' }], encrypted: [{ ...key, unified: '+  x = b\n' }] }),
      ['may_replace aws_flow_log.this'],
      [],
    ],
    ['pass to another control', all, fixing({ other: [log], encrypted: [key] }), [], []],
    ['end in a build that nobody gets', all, broken, [], []],
  ])('that %s', (_, before, after, now, later) => {
    const brief = (when) =>
      judged(before, after).fix_effects?.[when].map(({ effect, resource }) => `${effect} ${resource}`) ?? [];
    expect([brief('now'), brief('later')]).toEqual([now, later]);
  });

  it('and modes show as what a control would do otherwise', () => {
    const warning = served({ outcomes: { logs: { outcome: 'enforced', mode: 'warn' } } });
    expect(judged(warning, fixing({ logs: [log] })).outcomes).toEqual([
      { id: 'logs', before: 'warns', after: 'fixed_and_enforced' },
    ]);
  });
});
