import { writtenCalls } from './written-calls';

const read = (text: string, file: string) =>
  writtenCalls(text, file).map(({ name, line, source }) => [
    name,
    line,
    source?.value,
    source && text.slice(source.start, source.end),
  ]);

test('a native call has its line, and the range of a plain source', () => {
  const text = '\uFEFF\nmodule "a" { source = "./\\u0061" }\nmodule "b" { source = var.b }\nmodule "c" {}\n';
  expect(read(text, 'main.tf')).toEqual([
    ['a', 2, './a', '"./\\u0061"'],
    ['b', 3, undefined, undefined],
    ['c', 4, undefined, undefined],
  ]);
});

test('a JSON call is found in lists and under repeated keys, at the line of its name', () => {
  const text = `\uFEFF[{"module": {"//": {"source": "x"},
    "a":
      [{"source": ".\\/a"}]},
    "locals": {"l": {"source": "x"}}, "module": [{"b": {"source": 1}}]}]`;
  expect(read(text, 'main.tf.json')).toEqual([
    ['a', 2, './a', '".\\/a"'],
    ['b', 4, undefined, undefined],
  ]);
});
