import { formatParameters, parseParameters } from '.';

const parse = (query, ruleset = null) => parseParameters(new URLSearchParams(query), ruleset);
const ids = (count) => Array.from({ length: count }, (_, index) => `rule_${index}`).join();

it('reads back what it formats', () => {
  const parameters = parse('disable=B,a%26b&rules=x/y&add_rules=z', 'Fixed-Size');
  expect(formatParameters(parameters)).toBe('add_rules=x%2Fy,z&ruleset=fixed-size&disable=a%26b,b');
  expect(parse(formatParameters(parameters))).toEqual(parameters);
});

it.each([
  ['verison=1.0.0', null, "Unknown parameter 'verison'. Did you mean 'version'?"],
  ['version=1.0.0&version=2.0.0', null, "one version, and this one has '1.0.0' and '2.0.0'"],
  ['ruleset=a', 'b', "one ruleset, and this one has 'a' and 'b'"],
  ['add_rules=a//modules/x', null, "The submodule path 'modules/x' stands after the question mark"],
  [`add_rules=${ids(101)}`, null, 'The limit is 100 ids in add_rules, and this request has 101'],
  ['%1B[2J%0Ax=1', null, "Unknown parameter '?[2J?x'"],
])('refuses case %#', (query, ruleset, message) => {
  expect(() => parse(query, ruleset)).toThrow(message);
});
