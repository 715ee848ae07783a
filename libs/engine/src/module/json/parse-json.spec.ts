import fc from 'fast-check';
import { printJson } from './json-tree';
import { parseJson } from './parse-json';

function reprinted(text: string): string {
  const { before, root, after } = parseJson(text, 'a.json');
  return before + printJson(root, () => undefined) + after;
}

test.each([
  '\uFEFF \r\n{ "a"\t:\n[ 1.0 , -0,1E+3 ] ,"a" : { \n} , "\\u0061":"\\/" }\n\n',
  '[[],[ ],{}]',
  ' null ',
  `${'['.repeat(129)}${']'.repeat(129)}`,
])('%j is printed as it was written', (text) => expect(reprinted(text)).toBe(text));

test.each([
  ['', '1:1: Expected a JSON value'],
  ['{\n  // no\n}', '2:3: Expected a property name in quotes'],
  ['[1 /* no */]', '1:4: Expected "," or "]"'],
  ['{"a": 1,}', '1:9: Expected a property name in quotes'],
  ['[1,]', '1:4: Expected a JSON value'],
  ['{"a" 1}', '1:6: Expected ":"'],
  ['{"a": 01}', '1:8: Expected "," or "}"'],
  ['[nullable]', '1:6: Expected "," or "]"'],
  ['["\\x"]', '1:2: This is no valid JSON string'],
  ['{"\t": 1}', '1:2: This is no valid JSON string'],
  ['\uFEFF{"a": [1]', '1:10: Expected "," or "}"'],
  ['[\u00A0]', '1:2: Expected a JSON value'],
  ['{} {}', '1:4: Expected the end of the file'],
])('%j is refused', (text, message) => expect(() => reprinted(text)).toThrow(`a.json:${message}`));

test('deep nesting is refused before it exhausts the stack', () => {
  expect(() => reprinted('['.repeat(1e6))).toThrow(
    '1:130: The JSON nests deeper than the limit of 128 levels',
  );
});

test('it accepts just what JSON.parse accepts', () => {
  const stray = fc.constantFrom(...'{}[],:"\\/*-+.0e \t\r\n\f\u2028', '');
  const property = fc.property(
    fc.json({ maxDepth: 3 }),
    fc.nat(),
    stray,
    fc.nat(1),
    (json, place, char, cut) => {
      const at = place % (json.length + 1);
      const text = json.slice(0, at) + char + json.slice(at + cut);
      try {
        JSON.parse(text);
      } catch {
        return expect(() => reprinted(text)).toThrow(/^a\.json:\d+:\d+: /);
      }
      expect(reprinted(text)).toBe(text);
    },
  );
  fc.assert(property, { seed: 11, numRuns: 2000 });
});
