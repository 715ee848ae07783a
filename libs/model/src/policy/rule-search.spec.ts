import { matchesRule, ruleResourceTypes } from './rule-search';

const edits = [['aws_*', 'google_storage_bucket'], '*', ['{{ params.types }}'], 'aws_*', undefined].map(
  (resource) => ({
    match: { resource },
  }),
);
const rule = {
  id: 'keep_tags',
  title: 'Keep tags',
  aliases: ['old/name'],
  resource_types: ruleResourceTypes({ edits }),
};

it('lists the types and families that a rule names, each once', () => {
  expect(rule.resource_types).toEqual(['aws_*', 'google_storage_bucket']);
});

it.each([
  ['', true],
  [' TAGS  aws_s3_bucket ', true],
  ['google_storage', true],
  ['old/name', true],
  ['azurerm_storage_account', false],
  ['aws_s3_bucket destroy', false],
])('a search for %j finds it: %s', (search, found) => {
  expect(matchesRule(search, rule)).toBe(found);
});
