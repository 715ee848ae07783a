import { createTwoFilesPatch } from 'diff';
import { countLines, parseHunks } from './unified-diff';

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
  ['no change', 'a\n', 'a\n', []],
])('reads a diff with %s', (_, before, after, changes) => {
  const unified = createTwoFilesPatch('a/my file.tf', 'b/my file.tf', before, after);
  const count = (type) => changes.filter((change) => change.startsWith(type)).length;
  expect(changesOf(unified)).toEqual(changes);
  expect(countLines(unified)).toEqual({ added: count('insert'), removed: count('delete') });
});
