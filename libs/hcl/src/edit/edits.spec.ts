import {
  appendBlock,
  appendElements,
  applySplices,
  format,
  HclSyntaxError,
  literalValue,
  parse,
  parseExpression,
  quoteFragment,
  removeElement,
  removeItem,
  setAttribute,
  setObjectKey,
} from '..';

function edited(text, plan) {
  const file = parse(text);
  const [block] = file.body.blocks;
  return applySplices(file, plan(file, block, block.body.attributes[0]?.value)).text;
}

describe('setAttribute', () => {
  it.each([
    ['b {}', 'b {\n  long = 2\n}'],
    ['b { a = 1 }\n', 'b {\n  a    = 1\n  long = 2\n}\n'],
    ['b {\n  a = 1 # c\n\n  d {}\n}\n', 'b {\n  a    = 1 # c\n  long = 2\n\n  d {}\n}\n'],
    ['b {\n  long = 100 # c\n  d    = 1   # e\n}\n', 'b {\n  long = 2 # c\n  d    = 1 # e\n}\n'],
    ['b {\r\n\ta = <<E\r\n x\r\nE\r\n}\r\n', 'b {\r\n\ta    = <<E\r\n x\r\nE\r\n\tlong = 2\r\n}\r\n'],
    ['b {\n    a  =  1\n}\n', 'b {\n    a  =  1\n    long = 2\n}\n'],
    ['b {\n  x=1\n\n  a = 1\n}\n', 'b {\n  x=1\n\n  a    = 1\n  long = 2\n}\n'],
    ['b { # c\n}\n', 'b { # c\n  long = 2\n}\n'],
  ])('in %j', (text, expected) => {
    expect(edited(text, (file, block) => setAttribute(file, block, 'long', '2'))).toBe(expected);
  });

  it('keeps a comment from following a heredoc', () => {
    const text = edited('b {\n  a = 1 # c\n}\n', (file, block) =>
      setAttribute(file, block, 'a', '<<E\nx\nE'),
    );
    expect(literalValue(parse(text).body.blocks[0].body.attributes[0].value)).toBe('x\n');
  });
});

it.each([
  ['b {\n\ta = 1\n}\n', 'b {\n\ta = 1\n\n\tc {\n\t\td = [1, 2]\n\t}\n}\n'],
  ['b { a = 1 }\r\n', 'b {\r\n  a = 1\r\n\r\n  c {\r\n    d = [1, 2]\r\n  }\r\n}\r\n'],
])('appendBlock lays out its code like %j', (text, expected) => {
  expect(edited(text, (file, block) => appendBlock(file, block, 'c{\nd=[1,2]\n}'))).toBe(expected);
});

it.each([
  ['b {\n  long = 1\n  c    = 2\n}\n', 'b {\n  c = 2\n}\n'],
  ['b {\n  a {\n  }\n\n  c = 2\n}\n', 'b {\n  c = 2\n}\n'],
  ['b {\n  # why\n  a = 1 # so\n}\n', 'b {\n  # why\n}\n'],
  ['b { a = 1 }\n', 'b {}\n'],
])('removeItem in %j', (text, expected) => {
  expect(edited(text, (file, block) => removeItem(file, block.body.items[0]))).toBe(expected);
});

const inList = (list, plan) =>
  edited(`b {\n  a = ${list}\n}\n`, plan).slice('b {\n  a = '.length, -'\n}\n'.length);

it.each([
  ['[]', '[z]'],
  ['[x]', '[x, z]'],
  ['[x, /* c */]', '[x, z, /* c */]'],
  ['[\n    x # c\n  ]', '[\n    x, # c\n    z,\n  ]'],
  ['[\n    # c\n  ]', '[\n    # c\n    z,\n  ]'],
  ['[\n    <<E\nx\nE\n  ]', '[\n    <<E\nx\nE\n    ,\n    z,\n  ]'],
])('appendElements to %j', (list, expected) => {
  expect(inList(list, (file, _, value) => appendElements(file, value, ['z']))).toBe(expected);
});

it.each([
  ['[x, y]', 0, '[y]'],
  ['[x, y]', 1, '[x]'],
  ['[x]', 0, '[]'],
  ['[\n    x,\n    y, # c\n  ]', 0, '[\n    y, # c\n  ]'],
  ['[\n    x,\n    y, # c\n  ]', 1, '[\n    x,\n  ]'],
  ['[\n    # a\n    x, /* b */ // c\n    y\n  ]', 0, '[\n    # a\n    y\n  ]'],
  ['[\r\n    x,\r\n    y # c\r\n  ]', 1, '[\r\n    x,\r\n  ]'],
  ['[\n    x, y, # both\n  ]', 0, '[\n    y, # both\n  ]'],
  ['[\n    x, y, # both\n  ]', 1, '[\n    x, # both\n  ]'],
  ['[\n    x, /* of y */ y,\n  ]', 0, '[\n    /* of y */ y,\n  ]'],
  ['[x /* c */, y]', 0, '[/* c */ y]'],
])('removeElement from %j at %i', (list, index, expected) => {
  expect(inList(list, (file, _, value) => removeElement(file, value, value.items[index]))).toBe(expected);
});

it.each([
  ['{}', '{\n    "k/1" = 2\n  }'],
  ['{ x = 1 }', '{ x = 1, "k/1" = 2 }'],
  ['{\n    x = 1\n  }', '{\n    x     = 1\n    "k/1" = 2\n  }'],
  ['{ "k/1" : 1 }', '{ "k/1" : 2 }'],
])('setObjectKey in %j', (object, expected) => {
  expect(inList(object, (file, _, value) => setObjectKey(file, value, 'k/1', '2'))).toBe(expected);
});

it('refuses splices that break the file or overlap', () => {
  const file = parse('a = 1\n');
  expect(() => applySplices(file, [{ start: 4, end: 5, text: '}' }])).toThrow(HclSyntaxError);
  expect(() =>
    applySplices(file, [
      { start: 0, end: 3, text: '' },
      { start: 2, end: 4, text: '' },
    ]),
  ).toThrow('overlap');
});

it('formats as terraform fmt does', () => {
  const text = 'b{\nx=- 1+f( a [0],!b... )#c\né="${ y }"# d\nzzz={\nk=[for v in[1]:v]\n}\n}\n';
  expect(format(text)).toBe(
    'b {\n  x = -1 + f(a[0], !b...) #c\n  é = "${y}"              # d\n  zzz = {\n    k = [for v in [1] : v]\n  }\n}\n',
  );
});

it.each(['{a}', '$', '%', '${a}', '$${a}', '"\n'])(
  'quoteFragment(%j) forms no sequence with its neighbours',
  (text) => {
    expect(literalValue(parseExpression(`"$${quoteFragment(text)}{"`))).toBe(`$${text}{`);
  },
);
