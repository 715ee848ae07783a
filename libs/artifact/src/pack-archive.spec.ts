import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from '@forkless/testing';
import { readArchive } from '@forkless/upstream';
import fc from 'fast-check';
import { contentDigest } from './digest';
import { packArchive } from './pack-archive';

const file = (text: string, executable = false) => ({ content: Buffer.from(text), executable });

test("the system's tar unpacks long and non-ASCII paths, and execute bits", () => {
  const long = `${'folder/'.repeat(30)}${'n'.repeat(120)}.tf`;
  const input = packArchive(
    new Map([
      [long, file('long')],
      ['größe.sh', file('run', true)],
    ]),
  );
  const dir = tempDir();
  execFileSync('tar', ['-xzf', '-', '-C', dir], { input });
  expect(readFileSync(join(dir, long), 'utf8')).toBe('long');
  expect([long, 'größe.sh'].map((path) => statSync(join(dir, path)).mode & 0o100)).toEqual([0, 0o100]);
});

test('any files come back as they went in, and their order never shows', async () => {
  const step = fc.string({ unit: fc.constantFrom(...'aB é語_'), minLength: 1, maxLength: 70 });
  const path = fc.array(step, { minLength: 1, maxLength: 4 }).map((steps) => `${steps.join('/')}.tf`);
  const files = fc.dictionary(
    path,
    fc.record({
      content: fc
        .uint8Array({ maxLength: 1100, size: 'max' })
        .chain((bytes) => fc.constantFrom(bytes, Buffer.concat(Array(20).fill(bytes)))),
      executable: fc.boolean(),
    }),
    { minKeys: 1 },
  );
  await fc.assert(
    fc.asyncProperty(files, async (record) => {
      const entries = Object.entries(record);
      const archive = packArchive(new Map(entries));
      expect(archive.equals(packArchive(new Map(entries.toReversed())))).toBe(true);
      expect(contentDigest((await readArchive(archive)).files)).toBe(contentDigest(new Map(entries)));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('the digest tells apart content, path and execute bit', () => {
  const packages = [
    ['a', file('x')],
    ['a', file('y')],
    ['b', file('x')],
    ['a', file('x', true)],
  ] as const;
  expect(new Set(packages.map((entry) => contentDigest(new Map([entry])))).size).toBe(4);
});
