import {
  HclSyntaxError,
  literalValue,
  MAX_NESTING,
  parse,
  parseExpression,
  references,
  sourceOf,
  walk,
} from '..';

const valueOf = (code) => literalValue(parseExpression(code));

describe('parse', () => {
  it('gives blocks, labels and arguments with their ranges', () => {
    const file = parse(
      '\uFEFF# 😀\r\nresource "a b" c { # note\r\n  x = [1, 2] # more\r\n  inner { y = 1 }\r\n}',
    );
    const [block] = file.body.blocks;
    expect(block).toMatchObject({
      type: 'resource',
      labels: ['a b', 'c'],
      oneLine: false,
      end: file.text.length,
    });
    const [x, inner] = block.body.items;
    expect(sourceOf(file, x)).toBe('x = [1, 2]');
    expect(file.text.slice(x.end, x.lineEnd)).toBe(' # more\r\n');
    expect([sourceOf(file, inner), inner.oneLine]).toEqual(['inner { y = 1 }', true]);
  });

  it('sees no block in a comment, string or heredoc', () => {
    const { body } = parse('/* a {\n} */\nb = "c {"\n# d {\ne = <<-X\n  f {\n  ${<<Y\n}\nY\n} X\n  X\n');
    expect(body.items.map(({ name }) => name)).toEqual(['b', 'e']);
  });

  it.each([
    ['a = 1\n\na = 2', 3, 1, '"a" is set twice'],
    ['a = "😀" b', 1, 9, 'a new line after the argument'],
    ['\uFEFFa = ?', 1, 5, 'Expected an expression'],
    ['b {\r\n  c {\r\n}', 1, 3, '"b" block is never closed'],
    ['b {}\n}', 2, 1, 'closes no block'],
    ['b { c {} }', 1, 7, 'cannot hold another block'],
    ['b { c = 1\n}', 1, 10, 'one-line block'],
    ['b {\n  c = 1 }', 2, 9, 'a new line after the argument'],
    ['b "${c}" {}', 1, 3, 'label cannot be a template'],
    ['a = "open\n"', 1, 5, 'not closed on its line'],
    ['a = "\\x41"', 1, 6, 'no valid escape'],
    ['a = "\\ud800"', 1, 6, 'no valid escape'],
    ['a = <<END\nb\nEND', 1, 5, 'closing END'],
    ['a = <<END\n\uFEFFEND\n', 1, 5, 'closing END'],
    ['a = "%{ for b in c }%{ endif }"', 1, 21, '"endif" is not valid here'],
    ['a = 1.2.3', 1, 5, 'no valid number'],
    ['a = b.*.c.*.d', 1, 11, 'an attribute name'],
    ['a = f(b..., c)', 1, 11, 'Expected'],
    ['a = [for b in c : b => b]', 1, 21, '"]"'],
    ['a = 1\rb = 2', 1, 6, 'carriage return'],
    ['a\u200D = 1', 1, 2, 'U+200D'],
    ['/* a', 1, 1, 'never closed'],
  ])('refuses %j at %i:%i', (text, line, column, reason) => {
    expect(() => parse(text, 'x.tf')).toThrow(HclSyntaxError);
    expect(() => parse(text, 'x.tf')).toThrow(`x.tf:${line}:${column}: `);
    expect(() => parse(text)).toThrow(reason);
  });

  it.each(['b {\n', 'a = [', 'a = (', 'a = -', 'a = "${', 'a = b ? c : '])(
    'refuses endless nesting of %j',
    (start) => {
      const unit = start.replace('a = ', '');
      expect(() => parse(start + unit.repeat(100_000))).toThrow(`limit of ${MAX_NESTING}`);
    },
  );

  it('takes deep blocks and long chains', () => {
    expect(parse('b {\n'.repeat(200) + '}\n'.repeat(200)).body.blocks).toHaveLength(1);
    let nodes = 0;
    walk(parseExpression(`1${' + 1'.repeat(50_000)}`), () => ++nodes);
    expect(nodes).toBe(100_001);
  });
});

describe('expressions', () => {
  it('binds operators by precedence, from the left', () => {
    expect(parseExpression('a || b && !c == 1 - 2 - 3 * 4')).toMatchObject({
      operator: '||',
      right: {
        operator: '&&',
        right: { left: { kind: 'unary' }, right: { left: { operator: '-' }, right: { operator: '*' } } },
      },
    });
  });

  it('ends an object item at the end of its line', () => {
    expect(parseExpression('{\n p = q\n [r] = 1\n -2 = 3\n}').items).toHaveLength(3);
  });

  it.each([
    ['"a\\n\\"\\u00e9\\U0001F600 $${b} %%{c} $ %"', 'a\n"é😀 ${b} %{c} $ %'],
    ['<<-E\n    a\\n\n\n      b\n    E', 'a\\n\n\n  b\n'],
    ['(-1.5e2)', -150],
    ['null', null],
    ['"${a}"', undefined],
  ])('reads %j', (code, value) => expect(valueOf(code)).toBe(value));

  it('finds references, but not keys or the names that a loop binds', () => {
    const text =
      '{ key = [for v in v.all : v.id if a.b[c.d].e], t = "%{ for k, w in f }${k}${w}${g[*].h}%{ endfor }${w}" }';
    expect(references(parseExpression(text)).map((found) => sourceOf({ text }, found))).toEqual([
      'v.all',
      'a.b[c.d].e',
      'c.d',
      'f',
      'g[*].h',
      'w',
    ]);
  });
});
