import { baselineConfigSchema } from '@forkless/model';
import { baselineWarnings, checkBaseline, diffBaselines, freezeDraft } from '.';
import { library } from './fixtures/library';

const config = (given) => baselineConfigSchema.parse({ rules: [], ...given });
const opposed = (a, b) => ({
  rules: [
    { rule: 'protect', modules: a },
    { rule: 'unprotect', modules: b },
  ],
});

it.each([
  [{ rules: [{ rule: 'old/protect' }, { rule: 'ours' }], frameworks: ['hipaa'] }, []],
  [opposed(undefined, ['acme/db/aws']), ['conflict rules.1']],
  [opposed(['acme/*'], ['*/db/aws']), ['conflict rules.1']],
  [opposed(['acme/*/aws'], ['globex/*/aws']), []],
  [{ rules: [{ rule: 'ignore_tags' }] }, ['missing_parameter rules.0.params.keys']],
  [{ rules: [{ rule: 'protect', params: { keys: [] } }] }, ['invalid_parameter rules.0.params.keys']],
  [{ rules: [{ rule: 'nope' }], controls: ['nope'] }, ['unknown rules.0.rule', 'unknown controls.0']],
  [{ frameworks: ['nope'], caller_rules: ['nope'] }, ['unknown frameworks.0', 'unknown caller_rules.0']],
  [{ allowed_modules: [{ module: '*', versions: '^1' }] }, ['invalid allowed_modules.0.versions']],
])('finds in %j: %j', (given, expected) => {
  expect(checkBaseline(library, config(given)).map(({ kind, field }) => `${kind} ${field}`)).toEqual(
    expected,
  );
});

it("warns of a Baseline's own rule that ignores what its control checks", () => {
  expect(
    baselineWarnings(library, config({ rules: [{ rule: 'ignore_encryption' }], frameworks: ['gdpr'] })),
  ).toEqual([expect.stringMatching(/'ignore_encryption'.*storage_encrypted.*'encrypted'/)]);
});

it('tells two Baselines apart by meaning, not by order or spelling', () => {
  const ownRules = new Map([['ours', { ...library.ownRules.get('ours'), title: 'Edited' }]]);
  const before = freezeDraft(
    library,
    config({ rules: [{ rule: 'ours' }, { rule: 'protect' }], frameworks: ['gdpr'] }),
  );
  const same = freezeDraft(
    library,
    config({ rules: [{ rule: 'old/protect' }, { rule: 'ours' }], frameworks: ['GDPR'] }),
  );
  const after = freezeDraft(
    { ...library, ownRules },
    config({
      rules: [{ rule: 'ours' }, { rule: 'protect', modules: ['*/aws'] }],
      controls: ['multi_az'],
      caller_rules: 'any',
    }),
  );
  expect(diffBaselines(before, same)).toEqual([]);
  expect(diffBaselines(before, after).map(({ summary }) => summary)).toEqual([
    'Change the parameters or modules of rule protect',
    'Use another definition of rule ours',
    'Remove framework gdpr',
    'Add control multi_az',
    'Change caller_rules from "none" to "any"',
  ]);
});
