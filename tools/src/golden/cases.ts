import type { ResolvedPolicy } from '@forkless/model';
import { fixture, type Texts } from './packages';
import { baseline, manyRules, ownRules, soc2 } from './policies';

export interface GoldenCase {
  readonly name: string;
  readonly texts: () => Texts;
  readonly policy: () => ResolvedPolicy;
}

// Outside the root and `modules`, a file that does not parse is skipped, and the manifest quotes the error.
const BROKEN_JSON = [
  '',
  '"text"',
  '{\n  // comment\n}',
  '{"a": 1,\n}',
  '{"a": [1,]}',
  '{"a" 1}',
  '{"a": 1 "b": 2}',
  '{"a": [1}',
  '{"a": 01}',
  '{"a": 1.}',
  '{"a": nullable}',
  '{"a": \'b\'}',
  '{"😀": "\\x"}',
  '{"a": "two\nlines"}',
  '\uFEFF{"a": {',
  '{} {}',
  '['.repeat(200),
  '{"locals": {"a": "${"}}',
];

const withWindowsText = (texts: Texts): Texts =>
  Object.fromEntries(
    Object.entries(texts).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]),
  );

const modules: Record<string, GoldenCase['texts']> = {
  native: () => fixture('native'),
  'native with CRLF and BOM': () => withWindowsText(fixture('native')),
  json: () => fixture('json'),
  'json with CRLF and BOM': () => withWindowsText(fixture('json')),
  overrides: () => fixture('overrides'),
  nested: () => fixture('nested'),
};

const policies = { 'many rules': manyRules, 'own rules': ownRules, soc2, baseline };

export const goldenCases: readonly GoldenCase[] = [
  ...Object.entries(modules).flatMap(([module, texts]) =>
    Object.entries(policies).map(([name, policy]) => ({ name: `${module}, ${name}`, texts, policy })),
  ),
  {
    name: 'broken json',
    texts: () => Object.fromEntries(BROKEN_JSON.map((text, i) => [`drafts/${i}/main.tf.json`, text])),
    policy: ownRules,
  },
  {
    name: 'long paths and large files',
    texts: () => ({
      'main.tf': '',
      'empty.txt': '',
      'größe/😀.txt': 'A name that is not ASCII.',
      [`${'long/'.repeat(60)}name.txt`]: 'A path that no plain tar header holds.',
      'large.txt': 'A file that is compressed by itself.\n'.repeat(1000),
    }),
    policy: ownRules,
  },
];
