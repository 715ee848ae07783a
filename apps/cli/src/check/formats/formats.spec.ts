import { join } from 'node:path';
import { builtInControls } from '@forkless/catalog';
import { tempDir, writeFiles } from '@forkless/testing';
import fc from 'fast-check';
import { toJson } from '../../program/result';
import { outcomeOf } from '../outcome';
import { toMarkdown } from './markdown';
import { toSarif } from './sarif';
import { toText } from './text';

const ID = 's3_bucket_logging_enabled';
const policy = {
  baseline: null,
  snapshot: null,
  frameworks: [],
  controls: [{ id: ID, definition: builtInControls().get(ID) }],
  missing: [],
  waivers: [],
};
const failure = (address, more = {}) => ({
  control: ID,
  address,
  status: 'fail',
  mode: 'block',
  severity: 'low',
  message: 'It is wrong.',
  ...more,
});
const outcome = (results, incomplete = []) =>
  outcomeOf({ kind: 'plan', resources: [], incomplete }, policy, results, {});
const many = (length, more) => Array.from({ length }, (_, i) => failure(`a.b[${i}]`, more(i)));

const PIECES = [
  '|',
  '`',
  '``',
  '<img src=x>',
  '</code>',
  '@team',
  '\n',
  '\r',
  '\x1b[2J',
  '\x9b',
  '\u202e',
  '\u2028',
].concat([
  '::error::',
  '##[error]',
  '##vso[task.complete]',
  '[a](b)',
  '*',
  '_',
  '\\',
  '&lt;',
  ' ',
  'a',
  '#1',
]);
const names = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 })
  .map((pieces) => pieces.join(''));
const named = (name) =>
  outcome([
    failure(`${name}a.b["${name}"]`, { location: { file: name, line: 1 }, message: `Set \`x${name}\`.` }),
  ]);
const forNames = (check: (name: string) => void) =>
  fc.assert(fc.property(names, check), { seed: 14, numRuns: 300 });

it('lets no name steer a terminal or a CI system, in any format', () => {
  const dir = tempDir();
  const writers = [toText, toMarkdown, toJson, (given) => toJson(toSarif(given, policy, dir))];
  forNames((name) => {
    for (const write of writers) {
      const text = write(named(name));
      expect(text).not.toMatch(/[^\P{Cc}\n]|[\u2028\u202e]|^\s*::|##(vso)?\[/mu);
      expect(text.split('\n')).toHaveLength(write(named('a')).split('\n').length);
    }
    expect(JSON.parse(toJson(named(name))).results).toEqual(named(name).results);
  });
});

it('lets no name become markup or a mention in Markdown', () => {
  forNames((name) => {
    const outsideCode = toMarkdown(named(name))
      .replace(/\\.|`[^`\n]+`|<code>(?:[^\\`*_[\]<>|~@&]|&#\d+;)+<\/code>/g, '')
      .replace(/^\*\*.*?\*\*/m, '');
    expect(outsideCode).not.toMatch(/[`<>|*[\]]|@\w/);
  });
  expect(toMarkdown(outcome([failure('a.b["x"]'), failure('a.b["@x|y"]')]))).toMatch(
    /`a\.b\["x"\]`\n.*<code>a&#46;b&#91;&#34;&#64;x&#124;y&#34;&#93;<\/code>/,
  );
});

it('fits a comment, the gravest first, and counts what it left out', () => {
  const warnings = many(3000, (i) => ({ mode: 'warn', message: `Wrong in way ${i}: ${'é'.repeat(100)}` }));
  const markdown = toMarkdown(outcome([...warnings, ...many(25, () => ({}))]));
  expect(Buffer.byteLength(markdown)).toBeLessThan(65_536);
  expect(markdown).toMatch(/### Blocking[^]*15 more like these[^]*### Warnings/);
  const shown = markdown.split('Wrong in way').length - 1;
  expect(markdown).toContain(`**Left out, to fit a comment:** ${3000 - shown} warnings.`);
  expect(toMarkdown(outcome([failure('x'.repeat(70_000))]))).toContain('comment:** 1 blocking failure.');
});

describe('SARIF', () => {
  const runOf = (results, dir = tempDir(), incomplete = []) =>
    toSarif(outcome(results, incomplete), policy, dir).runs[0];

  it("gives each result a rule, and a place from the repository's root", () => {
    const dir = join(writeFiles(tempDir(), { '.git': '', 'envs/my prod/a.tf': '' }), 'envs/my prod');
    const { results, tool, invocations } = runOf(
      [
        failure('a.b', { location: { file: join(dir, 'db.tf'), line: 7 }, mode: 'warn' }),
        failure('a.c', { status: 'unknown' }),
        failure('a.d', { status: 'waived', waiver: { id: 'w', expires_at: '2999' } }),
        failure('a.e', { status: 'pass' }),
      ],
      dir,
      ['targeted'],
    );
    expect(
      results.map(({ ruleId, level, locations: [{ physicalLocation: at }] }) =>
        [ruleId, level, at.artifactLocation.uri, at.region.startLine].join(' '),
      ),
    ).toEqual([
      'incomplete_plan error envs/my%20prod/a.tf 1',
      `${ID} warning envs/my%20prod/db.tf 7`,
      `${ID} note envs/my%20prod/a.tf 1`,
    ]);
    expect(tool.driver.rules.map(({ id }) => id)).toEqual(expect.arrayContaining([ID, 'incomplete_plan']));
    expect(invocations[0].executionSuccessful).toBe(false);
  });

  it('keeps a fingerprint when the call moves, and gives each instance its own', () => {
    const prints = (line) =>
      runOf(many(2, () => ({ location: { file: 'main.tf', line } }))).results.map(
        (each) => each.partialFingerprints,
      );
    expect(prints(9)).toEqual(prints(1));
    expect(prints(1)[0]).not.toEqual(prints(1)[1]);
  });

  it('stays within what code scanning takes, and says so', () => {
    const { results, invocations } = runOf(many(25_002, (i) => ({ mode: i < 25_001 ? 'warn' : 'block' })));
    expect([results.length, results[0].level]).toEqual([25_000, 'error']);
    expect(invocations[0].toolExecutionNotifications[0].message.text).toContain(
      'The 2 lightest results are left out',
    );
  });
});
