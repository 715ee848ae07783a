import { readFileSync } from 'node:fs';
import { builtInRules, parseRuleFile } from '@forkless/catalog';
import Ajv from 'ajv';
import { parse } from 'yaml';
import { patchTexts, textsOf } from '../fuzz/patch-texts';
import { pages } from './rule-schema.pages';

const guide = readFileSync('docs/writing-rules.md', 'utf8');
const examples = [...guide.matchAll(/```yaml\n([^`]*)```\n\n```diff\n([^`]*)```/g)].map(([, yaml, diff]) => ({
  id: parse(yaml).id,
  yaml,
  diff,
}));

const sideOf = (diff, dropped) =>
  diff
    .split('\n')
    .filter((line) => !line.startsWith(dropped))
    .map((line) => line.slice(1))
    .join('\n');

it('shows a diff for every rule in the guide', () => {
  expect(examples).toHaveLength(guide.split('```yaml').length - 1);
});

it.each(examples)('$id makes the diff that the guide shows', ({ yaml, diff }) => {
  const result = patchTexts({ 'main.tf': sideOf(diff, '+') }, [{ definition: parseRuleFile(yaml) }]);
  expect(result.rules[0].message).toBeUndefined();
  expect(textsOf(result.files)['main.tf']).toBe(sideOf(diff, '-'));
});

it('publishes a JSON Schema that takes real rules and refuses a misspelt field', () => {
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(
    JSON.parse(pages()['docs/schemas/rule.schema.json']),
  );
  const rules = [...examples.map(({ yaml }) => parse(yaml)), ...builtInRules().values()];
  expect(rules.filter((rule) => !validate(rule))).toEqual([]);
  expect(validate({ ...rules[0], edits: [{ match: { resource: 'a' }, list_ad: {} }] })).toBe(false);
});
