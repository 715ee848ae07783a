import { rulesetContentSchema } from '@forkless/model';
import fc from 'fast-check';
import { controlIn, PolicyRefusal, rulesetHash } from '..';
import { controls, download, type Download, frozen, library } from '../fixtures/controls';

const SOC2 = { frameworks: ['soc2'] };
const ALL = 'backups encrypted logs private twin';
const having = (test, given: Download) =>
  download(given)
    .controls.filter(test)
    .map(({ id }) => id)
    .join(' ');
const one = (id, given: Download) => download(given).controls.find((control) => control.id === id);
const overriding = (...control_overrides) => ({ ...SOC2, control_overrides });
const warnBut = (override) => ({ ...overriding({ ...override, mode: 'block' }), control_mode: 'warn' });

it.each<[string, Download, string]>([
  ['a host alone', {}, 'twin'],
  ['mode=warn', { query: 'mode=WARN' }, ALL],
  ['mode=block', { query: 'mode=block' }, ''],
  ['a Baseline with the default mode', { baseline: SOC2, label: 'acme' }, 'twin'],
  ['a Baseline that says block', { baseline: { ...SOC2, control_mode: 'block' } }, ''],
  ['block, for controls that it does not require', { baseline: { control_mode: 'block' } }, 'twin'],
  ['a Baseline that names the joined control', { baseline: { controls: ['twin'] } }, ''],
  ['a framework that always had it', { baseline: SOC2, label: 'hipaa' }, ''],
  ['a Baseline that warns', { baseline: { ...SOC2, control_mode: 'warn' } }, ALL],
  ['mode=block over it', { baseline: { ...SOC2, control_mode: 'warn' }, query: 'mode=block' }, ''],
  ["a ruleset's defaults", { baseline: { ...SOC2, control_mode: 'warn' }, ruleset: {} }, ALL],
  [
    'a ruleset that blocks',
    { baseline: { ...SOC2, control_mode: 'warn' }, ruleset: { control_mode: 'block' } },
    '',
  ],
  ['a ruleset that warns', { baseline: {}, ruleset: { control_mode: 'warn' } }, ALL],
  ['that ruleset, against the Baseline', { baseline: SOC2, ruleset: { control_mode: 'warn' } }, 'twin'],
  [
    'mode=warn beside a required control',
    { baseline: { controls: ['logs'] }, query: 'mode=warn' },
    'backups encrypted private twin',
  ],
  ['a severity', { baseline: warnBut({ severities: ['high', 'critical'] }) }, 'backups logs'],
  [
    'a framework and a severity',
    { baseline: warnBut({ frameworks: ['hipaa'], severities: ['high'] }) },
    'backups encrypted logs private',
  ],
  ['the module', { baseline: warnBut({ modules: ['acme/*'] }) }, ''],
  ['another module', { baseline: warnBut({ modules: ['globex/*'] }) }, ALL],
  ["the caller's team", { baseline: warnBut({ teams: ['pay*'] }), teams: ['data', 'payments'] }, ''],
  ['no team', { baseline: warnBut({ teams: ['*'] }) }, ALL],
  [
    'a later override',
    { baseline: overriding({ mode: 'warn' }, { controls: ['logs'], mode: 'block' }) },
    'backups encrypted private twin',
  ],
  [
    'an earlier override',
    { baseline: overriding({ controls: ['logs'], mode: 'block' }, { mode: 'warn' }) },
    ALL,
  ],
])('warns under %s', (_, given, expected) => {
  expect(having(({ mode }) => mode === 'warn', given)).toBe(expected);
});

it.each<[Download, string]>([
  [{ query: 'fix=true' }, 'backups encrypted logs'],
  [{ ruleset: { fix: true }, query: 'fix=false' }, ''],
  [{ baseline: { ...SOC2, fix: true }, ruleset: { fix: false } }, 'backups encrypted logs'],
  [{ baseline: { ...overriding({ severities: ['high'], fix: false }), fix: true } }, 'backups logs'],
])('fixes under %j', (given, expected) => {
  expect(having(({ fix }) => fix, given)).toBe(expected);
});

it.each<[Download, RegExp]>([
  [
    { baseline: SOC2, query: 'mode=warn' },
    /blocks on backups, encrypted, logs and 1 more, so mode=warn would change nothing/,
  ],
  [{ baseline: warnBut({ teams: ['pay'] }), teams: ['pay'], query: 'mode=warn' }, /Baseline blocks on/],
  [
    { baseline: { ...SOC2, fix: true }, query: 'fix=false' },
    /fixes backups, encrypted and logs.*Take fix=false out/,
  ],
  [{ baseline: SOC2, params: { logs: { elsewhere: true } } }, /decides these parameters of logs/],
  [{ query: 'mode=off' }, /'off' is no value for mode. Write mode=warn or mode=block/],
  [{ query: 'fix' }, /Write fix=true or fix=false/],
  [{ query: 'mode=warn&mode=block' }, /takes one mode/],
  [{ controls: ['log'] }, /Unknown control 'log'. Did you mean 'logs'/],
  [{ label: 'hipaa', params: { logs: { bucket: 'a' } } }, /'logs' is given parameters, but is not chosen/],
  [{ params: { backups: { days: 'a week' } } }, /'days' of control 'backups' must be a number/],
])('refuses %j', (given, message) => {
  expect(() => download(given)).toThrow(message);
});

it('gives a parameter to the controls that declare it, and lets a ruleset only fill a gap', () => {
  const baseline = { ...overriding({ params: { days: 30 } }), fix: true };
  const ruleset = { control_overrides: [{ params: { days: 1, bucket: 'ours', elsewhere: true } }] };
  expect(
    download({ baseline, ruleset }).controls.map(({ params, overruled }) => [params, overruled]),
  ).toEqual([
    [{ days: 30 }, ['params']],
    [undefined, undefined],
    [{ bucket: 'ours' }, ['params']],
    [undefined, undefined],
    [undefined, undefined],
  ]);
  expect(one('backups', { baseline: { ...SOC2, fix: true }, ruleset }).params).toBeUndefined();
  expect(one('logs', { baseline: {}, ruleset }).params).toEqual({ bucket: 'ours', elsewhere: true });
});

it('needs a waiver for a joined control only once the Baseline says something of it', () => {
  expect(one('twin', { baseline: SOC2, query: 'disable=twin' }).leftOut.outcome).toBe('disabled');
  expect(() => download({ baseline: { ...SOC2, control_mode: 'warn' }, query: 'disable=twin' })).toThrow(
    'waiver',
  );
});

it('applies the remedies that the snapshot froze, and none that came later', () => {
  const { backups, encrypted } = controls;
  const remedy = { ...backups.remedy, summary: 'As it was.' };
  const earlier = new Map(library.controls)
    .set('backups', { ...backups, remedy })
    .set('encrypted', { ...encrypted, remedy: undefined });
  const snapshot = frozen({ ...SOC2, fix: true }, { ...library, controls: earlier });
  expect(one('backups', { snapshot })).toMatchObject({ fix: true, remedy });
  expect(one('encrypted', { snapshot })).toEqual({ id: 'encrypted', leftOut: null });
});

it('leaves the policy and the hashes of what uses nothing new as they were', () => {
  const framework = { label: 'soc2', id: 'soc2', name: 'soc2', controls: ['logs'] };
  const snapshot = { ...frozen(SOC2), frozen: { rules: [], frameworks: [framework], callerRules: 'none' } };
  expect(download({ snapshot, label: 'acme', ruleset: {} }).controls).toStrictEqual([
    { id: 'logs', leftOut: null },
  ]);
  const hashOf = (more) => rulesetHash(rulesetContentSchema.parse({ rules: [], ...more }));
  expect(hashOf({ fix: false, control_overrides: [] })).toBe('643d5437104296e2');
  expect(
    new Set([{}, { fix: true }, { control_mode: 'warn' }, { control_mode: 'block' }].map(hashOf)).size,
  ).toBe(4);
});

it('lets nothing that a caller picks weaken the Baseline, in the module or in one that it vendors', () => {
  const maybe = (...values) => fc.constantFrom(undefined, ...values);
  const override = fc
    .record({
      controls: maybe(['logs'], ['backups', 'twin']),
      modules: maybe(['acme/*'], ['globex/*']),
      teams: maybe(['pay'], ['data']),
      mode: maybe('warn', 'block'),
      fix: maybe(true, false),
      params: maybe({ days: 1 }, { days: 30 }, { elsewhere: true }, { elsewhere: false }, { bucket: 'a' }),
    })
    .filter(({ mode, fix, params }) => (mode ?? fix ?? params) !== undefined);
  const settings = fc.record({
    control_mode: maybe('warn', 'block'),
    fix: maybe(true, false),
    control_overrides: fc.array(override, { maxLength: 3 }),
  });
  const query = fc.constantFrom('', 'mode=warn', 'fix=false', 'fix=true');
  const property = fc.property(settings, settings, query, (own, ruleset, query) => {
    const given = { baseline: { ...SOC2, ...own }, teams: ['pay'] };
    let asked;
    try {
      asked = download({ ...given, ruleset, query });
    } catch (error) {
      return expect(error).toBeInstanceOf(PolicyRefusal);
    }
    for (const lineage of [['acme/db/aws'], ['globex/key/aws', 'acme/db/aws']]) {
      for (const [index, control] of download(given).controls.entries()) {
        const [held, got] = [controlIn(control, lineage), controlIn(asked.controls[index], lineage)];
        if (!held.mode) expect(got.mode).toBeUndefined();
        if (held.fix) expect([got.fix, got.params?.days]).toEqual([true, held.params?.days]);
        expect(got.params ?? {}).toMatchObject(held.params ?? {});
        expect(got.params?.elsewhere).toBe(held.params?.elsewhere);
      }
    }
  });
  fc.assert(property, { seed: 13, numRuns: 300 });
});
