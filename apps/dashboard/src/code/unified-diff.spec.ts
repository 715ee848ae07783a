import { createTwoFilesPatch } from 'diff';
import { countLines, marksOf, parseHunks, sliceHunks, whyNoLines } from './unified-diff';

const changesOf = (unified) =>
  parseHunks(unified).flatMap(({ changes }) =>
    changes.filter(({ type }) => type !== 'normal').map(({ type, content }) => `${type} ${content}`),
  );

it.each([
  ['LF', 'a\nb\n', 'a\nc\n', ['delete b', 'insert c']],
  ['CRLF', 'a\r\nb\r\n', 'a\r\nc\r\n', ['delete b', 'insert c']],
  ['no final newline', 'a\nb', 'a\nc', ['delete b', 'insert c']],
  [
    'lines that look like headers',
    '-- a/x\n',
    '++ b/x\n@@ -1 +1 @@\n',
    ['delete -- a/x', 'insert ++ b/x', 'insert @@ -1 +1 @@'],
  ],
  ['a new file', '', 'a\n', ['insert a']],
  ['a removed file', 'a\n', '', ['delete a']],
  ['no change', 'a\n', 'a\n', []],
])('reads a diff with %s', (_, before, after, changes) => {
  const unified = createTwoFilesPatch('a/my file.tf', 'b/my file.tf', before, after);
  const count = (type) => changes.filter((change) => change.startsWith(type)).length;
  expect(changesOf(unified)).toEqual(changes);
  expect(countLines(unified)).toEqual({ added: count('insert'), removed: count('delete') });
});

it.each([
  ['--- /dev/null\n+++ b/a\n', true, ['Added', 'Executable'], 'empty'],
  ['--- a/a\n+++ /dev/null\n', undefined, ['Removed'], 'empty'],
  ['--- a/a\n+++ b/a\n', false, ['No longer executable'], 'stay as they are'],
  ['Binary files /dev/null and b/a differ\n', undefined, ['Added', 'Binary'], 'binary'],
  ['Binary files a/a and /dev/null differ\n', undefined, ['Removed', 'Binary'], 'binary'],
])('says what %j does without lines', (unified, executable, marks, why) => {
  expect(parseHunks(unified)).toEqual([]);
  expect(marksOf({ path: 'a', unified, executable })).toEqual(marks);
  expect(whyNoLines(unified)).toContain(why);
});

it('gives a stretch of rows across hunks', () => {
  const hunks = parseHunks('@@ -1,0 +1,3 @@\n+a\n+b\n+c\n@@ -9,0 +12,2 @@\n+d\n+e\n');
  const rows = (start, end) =>
    sliceHunks(hunks, start, end).map(({ changes }) => changes.map(({ content }) => content).join(''));
  expect([rows(0, 2), rows(1, 4), rows(4, 99)]).toEqual([['ab'], ['bc', 'd'], ['e']]);
});
