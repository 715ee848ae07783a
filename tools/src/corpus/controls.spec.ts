import { builtInControls, builtInFrameworks } from '@forkless/catalog';
import { gitUpstream, testSettings } from '@forkless/testing';
import { openUpstream, type Upstream } from '@forkless/upstream';
import { checkDeadEnds } from './check-dead-ends';
import { checkFrameworks } from './check-frameworks';
import { checkLines } from './check-lines';
import { ALL_CONTROLS, MODES, policyOf } from './modes';
import modules from './modules.json';
import { rememberingUpstream } from './remembering-upstream';
import { Tally } from './tally';

const key = 'resource "aws_kms_key" "this" {}\n';
const userPolicy = 'resource "aws_iam_user_policy" "this" {\n  user   = "ci"\n  policy = var.policy\n}\n';

let upstream: Upstream;
let log: jest.SpyInstance;
let tally: Tally;

beforeAll(() => {
  const { url } = gitUpstream({
    'acme/key/aws': { '1.0.0': { 'main.tf': key }, '2.0.0': { 'main.tf': 'resource {' } },
    'acme/logs/aws': { '1.0.0': { 'main.tf': 'resource "aws_cloudwatch_log_group" "this" {}\n' } },
    'acme/user/aws': { '1.0.0': { 'main.tf': `variable "policy" {}\n\n${userPolicy}` } },
  });
  upstream = rememberingUpstream(openUpstream(testSettings({ FORKLESS_UPSTREAM: url })));
});
beforeEach(() => {
  log = jest.spyOn(console, 'log').mockReturnValue();
  tally = new Tally();
});
afterEach(() => log.mockRestore());

it('the corpus has 60 AWS modules by 25 authors', () => {
  const names = Object.keys(modules.subjects).filter((name) => name.endsWith('/aws'));
  expect(names.length).toBeGreaterThanOrEqual(60);
  expect(new Set(names.map((name) => name.split('/')[0])).size).toBeGreaterThanOrEqual(25);
});

it('the corpus has a value for each parameter that a remedy requires', () => {
  expect(policyOf(ALL_CONTROLS, MODES['block+fix']).controls).toHaveLength(builtInControls().size);
});

it('a refusal is a fault under each framework', async () => {
  const subjects = [
    ['acme/key/aws', '1.0.0'],
    ['acme/key/aws', '2.0.0'],
  ] as const;
  const run = { upstream, subjects, modes: ['warn'], clients: [], providers: [], cacheDir: '' } as const;
  await checkFrameworks(run, tally);
  const withAllControls = builtInFrameworks().size + 1;
  expect([tally.counts.get('builds'), tally.faults]).toEqual([withAllControls, withAllControls]);
});

describe('dead ends', () => {
  const subjects = [
    ['acme/key/aws', '1.0.0'],
    ['acme/user/aws', '1.0.0'],
  ] as const;

  it('are only counted without fix', async () => {
    await checkDeadEnds(upstream, subjects, policyOf(ALL_CONTROLS, MODES.block), tally);
    expect([tally.counts.get('subjects with one'), tally.faults]).toEqual([2, 0]);
  });

  it('may be left with fix where the control has no remedy', async () => {
    await checkDeadEnds(upstream, subjects, policyOf(ALL_CONTROLS, MODES['block+fix']), tally);
    expect([tally.counts.get('subjects with one'), tally.faults]).toEqual([1, 0]);
    expect(tally.counts.get('on iam_user_no_inline_attached_policies, which has no remedy')).toBe(1);
  });

  it('are a fault with fix where it has one', async () => {
    const policy = policyOf(ALL_CONTROLS, MODES['block+fix']);
    const lackingParams = {
      ...policy,
      controls: policy.controls.map((control) => ({ ...control, params: {} })),
    };
    await checkDeadEnds(upstream, [['acme/logs/aws', '1.0.0']], lackingParams, tally);
    expect(log).toHaveBeenCalledWith(expect.stringMatching(/^FAULT.*log_group_encryption_at_rest_enabled/));
  });
});

describe('long lines', () => {
  const line = (name: string, columns: number): string => `${`${name} = "`.padEnd(columns - 1, 'x')}"\n`;
  const files = (text: string) => new Map([['main.tf', { content: Buffer.from(text), executable: false }]]);

  it.each([
    [120, 0],
    [121, 1],
  ])('count only where they are ours: %i columns give %i faults', (columns, faults) => {
    const theirs = line('a', 200);
    const after = files(theirs.replace(' =', '   =') + line('bcd', columns));
    checkLines({ title: 'x', before: files(theirs), after, namedFiles: new Set() }, tally);
    expect([tally.counts.get('columns in the longest of them'), tally.faults]).toEqual([columns, faults]);
  });
});
