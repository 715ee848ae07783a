import fc from 'fast-check';
import { decodeSource, encodeSource, readable } from '..';

const pieces = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 3 }).map((text) => [...Buffer.from(text)]),
  fc.array(fc.integer({ min: 0x80, max: 0xff }), { maxLength: 4 }),
);

test('any bytes come back as they were, and none reaches a reader', () => {
  const property = fc.property(fc.array(pieces), (parts) => {
    const bytes = Buffer.from(parts.flat());
    const text = decodeSource(bytes);
    expect(encodeSource(text)).toEqual(bytes);
    expect(readable(text).isWellFormed()).toBe(true);
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});

test('UTF-8 beside other bytes is still read as such', () => {
  const bytes = Buffer.concat([Buffer.from('\uFEFFé💀'), Buffer.from([0xe9]), Buffer.from('é')]);
  expect(readable(decodeSource(bytes))).toBe('\uFEFFé💀\uFFFDé');
});
