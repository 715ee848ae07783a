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
