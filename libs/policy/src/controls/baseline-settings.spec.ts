import { baselineConfigSchema } from '@forkless/model';
import fc from 'fast-check';
import { baselineWarnings, checkBaseline, diffBaselines, fixEffects } from '..';
import { config, controls, download, frozen, library } from '../fixtures/controls';

const overriding = (...control_overrides) => ({ frameworks: ['soc2'], control_overrides });
const BUCKET = { params: { bucket: 'logs' } };
const FIXING = { ...overriding(BUCKET), fix: true };

it.each([
  [{ controls: ['log'], mode: 'warn' }, /^control_overrides.0.controls.0 .*Did you mean 'logs'/],
  [{ frameworks: ['soc3'], mode: 'warn' }, /^control_overrides.0.frameworks.0 .*Did you mean 'soc2'/],
  [
    { params: { buckt: 'a' } },
    /^control_overrides.0.params.buckt None of the selected .*Did you mean 'bucket'/,
  ],
  [
    { controls: ['private'], params: { constructor: 1 } },
    /'private' has no parameter 'constructor'. Take it out/,
  ],
  [{ params: { days: '7' } }, /'days' of control 'backups' must be a number/],
  [{ params: { bucket: ' ' } }, /'bucket' of control 'logs' must be some text/],
  [{ params: { elsewhere: 'yes' } }, /must be true or false/],
])('refuses the override %j', (override, expected) => {
  const problems = checkBaseline(library, config(overriding(override)));
  expect(problems.map(({ field, message }) => `${field} ${message}`)).toEqual([
    expect.stringMatching(expected),
  ]);
});

it.each([
  [[{ controls: ['logs'] }], 'sets nothing'],
  [Array(101).fill({ fix: true }), 'limit of 100 overrides'],
  [Array(4).fill({ fix: true, teams: Array(100).fill('a') }), 'limit of 300 module and team globs'],
])('refuses the overrides of case %#', (overrides, expected) => {
  expect(baselineConfigSchema.safeParse({ rules: [], control_overrides: overrides }).error.message).toContain(
    expected,
  );
});

it('warns where a draft does less than it seems to', () => {
  const idle = [
    { frameworks: ['hipaa'], severities: ['low'], fix: true },
    { controls: ['private'], fix: true },
  ];
  expect(baselineWarnings(library, config({ ...overriding(...idle), fix: true }))).toEqual([
    'Override 1 selects no control, so it does nothing.',
    'Override 2 switches fix on for private, for which there is no remedy.',
    'Until an override gives the parameter bucket, logs can only be checked, not fixed.',
    expect.stringMatching(/only warn: twin\. .*set control_mode to block/),
  ]);
  expect(baselineWarnings(library, config({ ...FIXING, control_mode: 'block' }))).toEqual([]);
});

describe('the difference of two Baselines', () => {
  const summaries = (from, to) => diffBaselines(from, to).map(({ summary }) => summary);
  const [a, b] = [
    { controls: ['logs', 'twin'], mode: 'warn' },
    { teams: ['pay'], fix: false },
  ];

  it.each([
    [overriding(a), { ...overriding({ ...a, controls: ['twin', 'logs'] }), fix: false }, []],
    [{}, { control_mode: 'warn', fix: true }, ['Make controls only warn', 'Switch fixes on']],
    [{}, { control_mode: 'block' }, ['Make every control block']],
    [overriding(a, b), overriding(b), ['Remove the override: warn for logs and twin']],
    [overriding(a, b), overriding(b, a), [expect.stringContaining('another order')]],
    [
      overriding(b),
      overriding({ ...b, fix: true }),
      [
        'Change an override from "do not fix for all controls, for team pay" to "fix for all controls, for team pay"',
      ],
    ],
    [
      overriding(),
      overriding({
        frameworks: ['soc2'],
        severities: ['low'],
        modules: ['acme/*'],
        mode: 'block',
        ...BUCKET,
      }),
      ['Add an override: block and set bucket to "logs" for low controls of soc2, in acme/*'],
    ],
  ])('from %j to %j', (from, to, expected) => {
    expect(summaries(frozen(from), frozen(to))).toEqual(expected);
  });

  it('shows the remedies that a release changed or brought', () => {
    const earlier = frozen(FIXING);
    earlier.frozen.remedies.backups.summary = 'As it was.';
    delete earlier.frozen.remedies.logs;
    expect(summaries(earlier, frozen(FIXING))).toEqual([
      'Use another remedy for control backups',
      'Use the new remedy of control logs',
    ]);
  });
});

describe('what a change destroys', () => {
  const effects = (from, to) => fixEffects(library, from && frozen(from), to && frozen(to));
  const brief = (list) => list.map(({ effect, resource }) => `${effect} ${resource}`);
  const BOTH = ['replaces aws_db_instance', 'deletes aws_flow_log'];
  const forTeams = (...teams) => overriding(BUCKET, { teams, fix: true });

  it.each([
    ['switching fix on', null, FIXING, [], BOTH],
    ['switching it off', FIXING, overriding(BUCKET), BOTH, []],
    ['stopping', FIXING, null, BOTH, []],
    ['going from warn to block', { ...FIXING, control_mode: 'warn' }, FIXING, [], []],
    ['dropping a control', FIXING, { ...FIXING, frameworks: [], controls: ['encrypted'] }, [BOTH[1]], []],
    ['taking a parameter away', FIXING, { ...FIXING, control_overrides: [] }, [BOTH[1]], []],
    [
      'changing it',
      FIXING,
      { ...overriding({ params: { bucket: 'other' } }), fix: true },
      ['may_replace aws_flow_log'],
      [],
    ],
    [
      'declaring the companion elsewhere',
      FIXING,
      { ...overriding(BUCKET, { params: { elsewhere: true } }), fix: true },
      [BOTH[1]],
      [],
    ],
    ['one more team', forTeams('pay'), forTeams('pay', 'data'), [], BOTH],
    ['one team less', forTeams('*'), forTeams('pay'), BOTH, []],
  ])('by %s', (_, from, to, now, later) => {
    const found = effects(from, to);
    expect([brief(found.now), brief(found.later)]).toEqual([now, later]);
  });

  it('is said in sentences', () => {
    expect(
      effects({ ...FIXING, frameworks: [], controls: ['encrypted'] }, null).now.map(({ summary }) => summary),
    ).toEqual([
      'Ending the fix of encrypted replaces each aws_db_instance that got it.',
      "Ending the fix of logs deletes each aws_flow_log that it added, in modules from a framework's host.",
    ]);
  });

  it('leaves out no caller who loses a fix', () => {
    const maybe = (...values) => fc.constantFrom(undefined, ...values);
    const override = fc.record({
      modules: maybe(['acme/*'], ['*/db/aws'], ['globex/*']),
      teams: maybe(['pay'], ['*'], ['pay', 'data']),
      fix: fc.boolean(),
    });
    const baseline = fc.record({
      fix: fc.boolean(),
      control_overrides: fc.array(override, { maxLength: 3 }),
    });
    const caller = fc.record({
      module: fc.constantFrom('acme/db/aws', 'acme/key/aws', 'globex/db/aws'),
      teams: fc.subarray(['pay', 'data']),
    });
    const property = fc.property(baseline, baseline, caller, (a, b, who) => {
      const [from, to] = [a, b].map((given) => ({ controls: [controls.encrypted.id], ...given }));
      const isFixed = (given) => download({ baseline: given, label: 'acme', ...who }).controls[0].fix;
      if (isFixed(from) && !isFixed(to)) expect(brief(effects(from, to).now)).toEqual([BOTH[0]]);
      expect(effects(from, from)).toEqual({ now: [], later: [] });
    });
    fc.assert(property, { seed: 13, numRuns: 400 });
  });
});
