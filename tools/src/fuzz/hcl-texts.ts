import fc from 'fast-check';

const oneOf = fc.constantFrom;
const joined = (separator: string, item: fc.Arbitrary<string>, maxLength = 3) =>
  fc.array(item, { maxLength }).map((items) => items.join(separator));

/** A template literal whose holes are arbitraries. */
export function text(strings: TemplateStringsArray, ...holes: fc.Arbitrary<string>[]): fc.Arbitrary<string> {
  return fc.tuple(...holes).map((values) => String.raw({ raw: strings }, ...values));
}

const name = oneOf('a', 'b_1', 'c-d', 'in', 'if', 'étage', '名前', '_x', 'e1', 'EOT');
const space = oneOf('', ' ', ' ', '\t', ' /* c */ ');
const gap = oneOf('', ' ', '\n', '\r\n', ' # c\n', ' // }\n');
const plain = oneOf('a', ' ', '😀', '#', '//', '/*', '}', '{', '$ ', '% ', '$${x}', '%%{y}', '<<EOT', '~');
const escape = oneOf('\\n', '\\"', '\\\\', '\\t', '\\u00e9', '\\U0001F600');
const operator = oneOf('+', ' - ', '*', ' / ', '%', '==', '!=', '<', '<=', '>', '>=', '&&', '||');

const grammar = fc.letrec<Record<'expression' | 'term' | 'sequence' | 'body' | 'item', string>>((tie) => {
  const [expression, term, sequence] = [tie('expression'), tie('term'), tie('sequence')];
  const deep = { maxDepth: 4, depthIdentifier: 'code' };
  const loop = text`for ${oneOf('v', 'k, v')} in ${expression}`;
  const quoted = text`"${joined('', fc.oneof(plain, escape, sequence))}"`;
  const lines = joined(
    '',
    text`${oneOf('', '  ', '\t')}x${joined('', fc.oneof(plain, oneOf('"', '\\q'), sequence))}\n`,
  );
  const key = fc.oneof(name, oneOf('"k"', '1'), text`(${name})`);
  return {
    sequence: fc.oneof(
      deep,
      fc.constant('z'),
      text`${oneOf('${', '${~ ')}${expression}${oneOf('}', ' ~}')}`,
      text`%{ if ${expression} }y${oneOf('', '%{ else }n')}%{~ endif ~}`,
      text`%{ ${loop} }${sequence}%{ endfor }`,
    ),
    term: fc.oneof(
      deep,
      fc.oneof(name, oneOf('0', '12.5', '1e3', '007', 'true', 'null', '"s"')),
      quoted,
      text`(<<${oneOf('', '-')}EOT\n${lines}${oneOf('', '  ')}EOT\n)`,
      text`(${gap}${expression}${gap})`,
      text`[${gap}${joined(',', text`${gap}${expression}`)}${gap}]`,
      text`{${gap}${joined('', text`${key} ${oneOf('=', ':')} ${expression}${oneOf(',', '\n', ',\n')}`)}}`,
      text`${oneOf('f', 'provider::p::f')}(${expression}${oneOf('', ',', ' ...', ', 1')})`,
      text`[${gap}${loop} : ${expression}${oneOf('', ' if a')}]`,
      text`{${gap}${loop} : k => ${expression}${oneOf('', ' ...', ' if a')}${gap}}`,
      text`${name}${joined('', fc.oneof(oneOf('.b', '.0.c', '.*.id[0]', '[*]', '["k"]'), text`[${expression}]`))}`,
    ),
    expression: fc.oneof(
      deep,
      { arbitrary: term, weight: 4 },
      text`${oneOf('-', '!')}${term}`,
      text`${term}${space}${operator}${space}${expression}`,
      text`${term} ? ${expression} : ${expression}`,
    ),
    item: fc.oneof(
      { maxDepth: 3 },
      text`${space}=${space}${expression}`,
      text`${joined('', oneOf(' "l"', ' bare', ' "a b"'), 2)} {${fc.oneof(space, text` x = ${term} `)}}`,
      text`${oneOf('', ' "l"')} {${oneOf('\n', ' # c\n')}${tie('body')}}`,
    ),
    body: fc
      .array(fc.tuple(tie('item'), oneOf('\n', '\r\n', ' # c\n', '\n\n')), { maxLength: 4 })
      .map((items) => items.map(([item, end], i) => `n${i}${item}${end}`).join('')),
  };
});

/** Valid HCL that uses the whole syntax. */
export const validHcl = text`${oneOf('', '', '\uFEFF')}${grammar.body}`;

const SHARDS = [
  ...'{}[]()"\\$%~.,:?=<>!-*/#\n\r\t 0e;\'&|\u00A0\uFEFF\u200D',
  ...[
    '${',
    '%{',
    '$${',
    '~}',
    '<<EOT\n',
    '\nEOT\n',
    '...',
    '=>',
    '::',
    '/*',
    '*/',
    'for ',
    ' if ',
    '.*',
    '.0',
    '\\u12',
    '\\U00110000',
  ],
];

/** The text with a few characters cut out or put in. */
export function mutated(original: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const change = fc.record({ at: fc.nat(), cut: fc.nat(2), put: oneOf('', ...SHARDS) });
  return fc.tuple(original, fc.array(change, { minLength: 1, maxLength: 2 })).map(([source, changes]) => {
    const characters = [...source];
    for (const { at, cut, put } of changes) characters.splice(at % (characters.length + 1), cut, put);
    return characters.join('');
  });
}

/** Text that tries to leave the string it is put in. */
export const hostileText = joined(
  '',
  fc.oneof(
    oneOf(...SHARDS, '$$', '%%', '${file("x")}', '{{ params.a }}', '\0'),
    fc.string({ unit: 'grapheme', maxLength: 2 }),
  ),
  6,
);
