import { baselineConfigSchema, inRange, rangesMeet, rulesetContentSchema } from '@forkless/model';
import fc from 'fast-check';
import { baselineWarnings, checkBaseline, diffBaselines, freezeDraft, reaches, resolvePolicy } from '.';
import { library } from './fixtures/library';

const config = (rules, more = {}) => baselineConfigSchema.parse({ rules, ...more });
const frozen = (rules, more = {}) => freezeDraft(library, config(rules, more));
const tags = (key, versions?) => ({ rule: 'ignore_tags', params: { keys: [key] }, versions });

/** The rules that reach the downloaded module. */
function applied(version, rules, { ruleset = [], add = [], caller_rules = 'none' } = {}) {
  const rulesets = new Map([['team', rulesetContentSchema.parse({ rules: ruleset })]]);
  const request = {
    module: 'acme/db/aws',
    version,
    rules: add.map((rule) => ({ rule })),
    ruleset: 'team',
    disable: [],
  };
  return resolvePolicy({
    organization: { slug: 'acme', library, baseline: frozen(rules, { caller_rules }), rulesets, waivers: [] },
    label: 'acme',
    request,
    now: new Date(),
    purpose: 'download',
  })
    .rules.filter((rule) => reaches(rule, request))
    .map(({ definition, origin, params }) =>
      [`${definition.id}@${origin}`, ...Object.values(params)].join(' '),
    );
}

it.each([
  ['6.13.1', '>= 7', false],
  ['7.0.0', '~> 7.0', true],
  ['7.0.0+build.1', '7.0.0', true],
  ['7.1.0-beta.1', '>= 7', true],
  ['7.0.0-rc.1', '>= 7', true],
  ['7.0.0-rc.1', '< 7', false],
  ['7.0.0-rc.1', '>= 7.0.0-rc.2', false],
  ['7.0.0-rc.2', '7.0.0-rc.2', true],
  ['7.0.0', '7.0.0-rc.2', false],
])('has %s in %s: %s', (version, constraint, expected) => {
  expect(inRange(version, constraint)).toBe(expected);
});

it('finds that two ranges meet just when some version is in both', () => {
  const operator = fc.constantFrom('', '!=', '>', '>=', '<', '<=', '~>');
  const bound = fc.constantFrom('0', '1', '1.0', '1.0.1', '1.1', '1.1.0-a', '1.1.0-b', '2');
  const range = fc
    .array(fc.tuple(operator, bound), { minLength: 1, maxLength: 2 })
    .map((clauses) => clauses.map((clause) => clause.join(' ')).join());
  const versions = ['0.0', '0.1', '1.0', '1.1', '1.2', '2.0', '3.0']
    .flatMap((start) => [0, 1, 2].map((patch) => `${start}.${patch}`))
    .flatMap((release) => ['', '-1', '-a', '-a.1', '-b', '-c'].map((suffix) => release + suffix));
  const agrees = (a, b) =>
    rangesMeet(a, b) === versions.some((version) => inRange(version, a) && inRange(version, b));
  fc.assert(fc.property(range, range, agrees), { seed: 1, numRuns: 300 });
});

it.each([
  ['^7', 'no version constraint'],
  ['', 'no version constraint'],
  [7.1, 'in quotes'],
  ['< 6, >= 7', 'No version fits'],
])('refuses the versions %j', (versions, message) => {
  const { error } = baselineConfigSchema.safeParse({ rules: [{ rule: 'protect', versions }] });
  expect(error.issues).toMatchObject([
    { path: ['rules', 0, 'versions'], message: expect.stringContaining(message) },
  ]);
});

it.each([
  ['< 7', '>= 7', 0],
  ['~> 6.1', '~> 7.0', 0],
  ['<= 7', '>= 7', 1],
  [undefined, '>= 7', 1],
])('finds between opposed rules for %s and %s: %i conflicts', (a, b, count) => {
  const rules = [
    { rule: 'protect', versions: a },
    { rule: 'unprotect', versions: b },
  ];
  expect(checkBaseline(library, config(rules)).map(({ kind }) => kind)).toEqual(
    Array(count).fill('conflict'),
  );
});

it('gives each version the parameters of its own entry', () => {
  const rules = [tags('Old', '< 7'), tags('New', '>= 7')];
  expect(applied('6.13.1', rules)).toEqual(['ignore_tags@baseline Old']);
  expect(applied('7.0.0', [], { ruleset: rules })).toEqual(['ignore_tags@ruleset New']);
});

it("holds a ruleset's rule against the Baseline's only in the versions that both are for", () => {
  const [rules, ruleset] = [[{ rule: 'protect', versions: '>= 7' }], [{ rule: 'unprotect' }]];
  expect(applied('6.13.1', rules, { ruleset })).toEqual(['unprotect@ruleset']);
  expect(() => applied('7.0.0', rules, { ruleset })).toThrow('contradicts');
});

it('takes a limited rule that a caller names as an addition, outside its versions', () => {
  const [rules, add] = [[{ rule: 'protect', versions: '>= 7' }], ['protect']];
  expect(applied('7.0.0', rules, { add })).toEqual(['protect@baseline']);
  expect(applied('6.13.1', rules, { add, caller_rules: 'any' })).toEqual(['protect@url']);
  expect(() => applied('6.13.1', rules, { add })).toThrow(
    "applies it to versions '>= 7', and this is 6.13.1",
  );
});

it("keeps a ruleset's entry beside a limited one, for the vendored modules that only it reaches", () => {
  expect(applied('7.0.0', [tags('A', '>= 7')], { ruleset: [tags('A')] })).toHaveLength(2);
  expect(applied('7.0.0', [tags('A')], { ruleset: [tags('A', '>= 7')] })).toHaveLength(1);
});

it('adds nothing to what a build key hashes, unless versions are given', () => {
  expect(Object.keys(frozen([tags('A')]).frozen.rules[0])).toEqual([
    'definition',
    'definedBy',
    'params',
    'modules',
  ]);
});

it.each([
  [[], [tags('A', '>= 7')], "Add rule ignore_tags for '>= 7'"],
  [[tags('A')], [tags('A', '>= 7')], "Change the versions of rule ignore_tags from every version to '>= 7'"],
  [
    [tags('A', '6')],
    [tags('B', '7')],
    "Change the versions of rule ignore_tags from '6' to '7', and its parameters or modules",
  ],
])('words a change of versions, case %#', (before, after, summary) => {
  expect(diffBaselines(frozen(before), frozen(after))).toMatchObject([{ summary }]);
});

it('finds the conflicts of a rule with many edits, and the controls that it blinds', () => {
  const filler = Array(60).fill(library.ownRules.get('ours').edits[0]);
  const fork = (id, of) =>
    [id, { ...library.rules.get(of), id, edits: [...filler, ...library.rules.get(of).edits] }] as const;
  const ownRules = new Map([fork('a', 'protect'), fork('b', 'unprotect'), fork('c', 'ignore_encryption')]);
  const draft = config(
    ['a', 'b', 'c', 'unprotect'].map((rule) => ({ rule })),
    { controls: ['encrypted'] },
  );
  expect(checkBaseline({ ...library, ownRules }, draft).map(({ ids }) => ids.join())).toEqual([
    'a,b',
    'a,unprotect',
  ]);
  expect(baselineWarnings({ ...library, ownRules }, draft)).toEqual([
    expect.stringContaining("Rule 'c' ignores"),
  ]);
});
