import { meaningOf, parseExpression } from '.';

const meaning = (code) => meaningOf(parseExpression(code));

it.each([
  ['f(a,b)', 'f(\n  a, # first\n  b,\n)'],
  ['{ a = 1, "b" = 2 }', '{\n  b : 2\n  a = 1\n}'],
  ['a ? b : c', '((a) ? (b) : c)'],
  ['"${var.a}"', 'var.a'],
  ['"a\\n"', '<<EOT\r\na\r\nEOT'],
  ['<<-A\n  x ${y}\n    z\n  A', '<<B\nx ${ y }\n  z\nB'],
  ['"\\u0041"', '"A"'],
  ['1.0', '1'],
])('%j means the same as %j', (a, b) => expect(meaning(a)).toBe(meaning(b)));

it.each([
  ['[a, b]', '[b, a]'],
  ['1', '"1"'],
  ['a', '"a"'],
  ['{ a = 1 }', '{ (a) = 1 }'],
  ['{ a = 1, a = 2 }', '{ a = 2, a = 1 }'],
  ['{ (x) = 1, a = 2 }', '{ a = 2, (x) = 1 }'],
  ['a[*].b[0]', '(a[*].b)[0]'],
  ['a[*].b[0]', 'a.*.b[0]'],
  ['a.*.b.0', 'a.*.b[0]'],
  ['a - (b - c)', 'a - b - c'],
  ['f(a, -b)', 'f(a - b)'],
  ['f(a)', 'f(a...)'],
  ['9007199254740993', '9007199254740992'],
  ['"a ${b}"', '"a ${~ b}"'],
  ['"${a}"', '"$${a}"'],
  ['"%{ if a }b%{ endif }"', '"%{ if a }c%{ endif }"'],
  ['<<-A\n  x\n  A', '<<A\n  x\nA'],
  ['<<-A\n  x\n${y}\nA', '<<-A\nx\n${y}\nA'],
  ['{ for k in a : k => b }', '{ for k in a : k => b... }'],
  ['[for k, v in a : k]', '[for v, k in a : k]'],
])('%j does not mean %j', (a, b) => expect(meaning(a)).not.toBe(meaning(b)));

it('takes a chain of any length', () => {
  expect(meaning(`1${' + 1'.repeat(50_000)}`)).not.toBe(meaning(`1${' + 1'.repeat(49_999)}`));
});
