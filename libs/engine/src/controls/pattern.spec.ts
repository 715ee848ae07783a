import { matchesPattern, patternProblem } from './pattern';

it.each([
  ['^acme-[a-z0-9-]{3,40}$', 'acme-logs', true],
  ['(?i)^(https|tls)$', 'TLS', true],
  [String.raw`^arn:aws(?:-cn)?:kms:[\w-]+:\d{12}:key/.+$`, 'arn:aws:kms:eu-west-1:1:key/a', false],
  ['^arn:[^:]*:[^:]*:[^:]*:[^:]*:[^:]*:[^:]*$', 'arn:aws:logs:eu-west-1:111122223333:log-group:app', true],
  ['^caf.$', 'café', undefined],
  ['a*a*a*a*b', 'a'.repeat(5000), undefined],
])('takes %s, and answers only where that is cheap and certain', (pattern, text, answer) => {
  expect(patternProblem(pattern)).toBeUndefined();
  expect(matchesPattern(pattern, text)).toBe(answer);
});

it.each([
  'a(?=b)',
  '(?<!a)b',
  String.raw`(a)\1`,
  String.raw`\pL`,
  '[[:alpha:]]',
  '[]a]',
  'a{1001}',
  'a{,3}',
  'a(?i)b',
  'a**',
  String.raw`[a-\d]`,
  String.raw`a\z`,
])('refuses %s, which RE2 and JavaScript do not read alike', (pattern) =>
  expect(patternProblem(pattern)).toMatch(/not understood from/),
);

it.each(['(a+)+$', '(a|a)*$', '(.*a){20}', '.*'.repeat(8), 'a?'.repeat(30), '(a|a)'.repeat(30)])(
  'refuses %s, which can backtrack for long',
  (pattern) => expect(patternProblem(pattern)).toMatch(/too long to match/),
);

it.each(['(a', 'a)', '[z-a]', 'a{3,1}'])('refuses %s, which is no pattern', (pattern) =>
  expect(patternProblem(pattern)).toMatch(/not a regular expression/),
);
