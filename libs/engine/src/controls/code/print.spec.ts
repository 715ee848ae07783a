import { format, parse } from '@forkless/hcl';
import fc from 'fast-check';
import {
  attr,
  binary,
  call,
  conditional,
  index,
  loop,
  named,
  negation,
  object,
  toCode,
  tuple,
  variable,
} from './code';
import { fromSyntax, parseCode } from './from-syntax';
import { oneLine } from './one-line';
import { printArgument } from './print';
import { substitute } from './substitute';

const { code: anyCode } = fc.letrec((tie) => {
  const part = tie('code');
  const parts = fc.array(part, { maxLength: 3 });
  const of = (build, ...arbitraries) => fc.tuple(...arbitraries).map((args) => build(...args));
  return {
    code: fc.oneof(
      { maxDepth: 4, depthSize: 'xlarge' },
      fc.constantFrom(
        named('var.a_long_variable_name'),
        named('local.x'),
        toCode(1),
        toCode('a ${b} "c"'),
        toCode(null),
      ),
      of(binary, part, fc.constantFrom('||', '&&', '==', '<', '-', '*'), part),
      of(conditional, part, part, part),
      of(negation, part),
      of(attr, part, fc.constant('name')),
      of(index, part, part),
      of((args) => call('coalesce', ...args), parts),
      of(tuple, parts),
      of(
        object,
        fc.array(fc.tuple(fc.constantFrom('key', 'for', 'a b', named('var.k')), part), { maxLength: 2 }),
      ),
      of(
        (collection, key, value, condition) => loop({ valueName: 'v', collection, key, value, condition }),
        part,
        fc.option(part, { nil: undefined }),
        part,
        fc.option(part, { nil: undefined }),
      ),
    ),
  };
});

it('prints code that reads back the same, within 120 columns, in any indent', () => {
  let broken = 0;
  fc.assert(
    fc.property(anyCode, fc.constantFrom('  ', '    '), (code, unit) => {
      const style = parse(`a {\n${unit}b = 1\n}\n`);
      const text = format(`a {\nvalue = ${printArgument(code, style, 1, 'value')}\n}\n`, unit);
      const [{ value }] = parse(text).body.blocks[0].body.attributes;
      expect(oneLine(fromSyntax(value, text))).toBe(oneLine(code));
      expect(oneLine(parseCode(oneLine(code)))).toBe(oneLine(code));
      expect(text.split('\n').filter((line) => line.length > 120)).toEqual([]);
      broken += Number(text.split('\n').length > 4);
    }),
    { seed: 13, numRuns: 300 },
  );
  expect(broken).toBeGreaterThan(100);
});

it.each([
  ['a name', 'a + b', 'x.y + b'],
  ['a name that a loop hides', '[for a in a : a]', '[for a in x.y : a]'],
  ['a loop that would capture it', '[for x in z : [x, a]]', '[for x_2 in z : [x_2, x.y]]'],
  ['a name in a key', 'var.m[a]', 'var.m[x.y]'],
])('substitutes %s', (_, source, expected) => {
  expect(oneLine(substitute(parseCode(source), new Map([['a', attr(variable('x'), 'y')]])))).toBe(expected);
});

it('keeps a step after a substituted splat out of the splat', () => {
  expect(oneLine(substitute(parseCode('a[0]'), new Map([['a', parseCode('x[*].id')]])))).toBe('(x[*].id)[0]');
});
