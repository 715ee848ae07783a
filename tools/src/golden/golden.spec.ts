import { ENGINE_VERSION } from '@forkless/engine';
import { buildCase } from './build-case';
import { goldenCases } from './cases';
import { checkRecorded, readRecord, withDigests } from './record';

test.each(goldenCases)('the archive is the recorded one: $name', async (goldenCase) => {
  const digests = await buildCase(goldenCase);
  expect(() => checkRecorded(readRecord(), ENGINE_VERSION, goldenCase.name, digests)).not.toThrow();
});

describe('the record', () => {
  const record = { 1: { shop: { in: 'old' } } };
  const otherBytes = { inputs: 'in', archive: 'new' };
  const otherInputs = { inputs: 'edited', archive: 'new' };

  it('refuses other bytes from the same engine and inputs, and will not take them in', () => {
    expect(() => checkRecorded(record, '1', 'shop', otherBytes)).toThrow('raise ENGINE_VERSION');
    expect(() => withDigests(record, '1', 'shop', otherBytes)).toThrow('raise ENGINE_VERSION');
  });

  it('asks for a new engine version or new inputs to be recorded', () => {
    expect(() => checkRecorded(record, '2', 'shop', otherBytes)).toThrow('No digest is recorded');
    expect(() => checkRecorded(record, '1', 'shop', otherInputs)).toThrow('No digest is recorded');
  });

  it('keeps what it had when it takes those in', () => {
    expect(withDigests(record, '2', 'shop', otherBytes)).toEqual({ ...record, 2: { shop: { in: 'new' } } });
    expect(withDigests(record, '1', 'shop', otherInputs)).toEqual({
      1: { shop: { in: 'old', edited: 'new' } },
    });
  });
});
