import { parse } from '@forkless/hcl';
import { oneLine } from './one-line';

it.each([
  ['a comment', 'f(1, # one\n  2 /* two */)', 'f(1, 2 )'],
  [
    'items parted by line ends',
    '{\n  a = 1\n  b = { c = 2 },\n  d = 3\n}',
    '{ a = 1, b = { c = 2 }, d = 3 }',
  ],
  ['a heredoc', '<<E\n"a" \\ ${b}\n$${c}\nE', '"\\"a\\" \\\\ ${b}\\n$${c}\\n"'],
  ['an indented heredoc', '<<-E\n    a\n\n  ${b} c\n  E', '"  a\\n\\n${b} c\\n"'],
  ['a heredoc in an object', '{\n  a = <<E\nx\nE\n  b = 1\n}', '{ a = "x\\n", b = 1 }'],
])('puts %s on one line', (_, source, expected) => {
  const file = parse(`x = ${source}\n`);
  expect(oneLine(file, file.body.attributes[0].value)).toBe(expected);
});
