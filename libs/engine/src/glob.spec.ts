import fc from 'fast-check';
import { globsOverlap, matchesGlob } from './glob';

const word = (letters, maxLength) => fc.string({ unit: fc.constantFrom(...letters), maxLength });

it('agrees with a regular expression', () => {
  const property = fc.property(word('ab/*?', 6), word('ab/', 7), (pattern, text) => {
    const expression = new RegExp(`^${pattern.replaceAll('?', '.').replaceAll('*', '.*')}$`);
    expect(matchesGlob(pattern, text)).toBe(expression.test(text));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

it('finds an overlap exactly when some text fits both', () => {
  const texts = [''];
  for (const text of texts) if (text.length < 6) texts.push(`${text}a`, `${text}b`);
  const property = fc.property(word('ab*?', 4), word('ab*?', 4), (a, b) => {
    expect(globsOverlap(a, b)).toBe(texts.some((text) => matchesGlob(a, text) && matchesGlob(b, text)));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it('answers a pattern that would make a backtracking matcher hang', () => {
  expect(matchesGlob(`${'*a'.repeat(100)}*b*`, 'a'.repeat(5000))).toBe(false);
});
