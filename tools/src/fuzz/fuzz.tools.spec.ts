import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { clients, workspace } from '@forkless/testing';
import fc from 'fast-check';
import { engineProperties } from './engine-properties';
import { singleFile } from './module-texts';
import { parserProperties } from './parser-properties';
import { patchTexts, textsOf } from './patch-texts';
import { ruleSets } from './rule-sets';

const seed = 20;

it.each(Object.entries(parserProperties))('parser: %s', (_, property) =>
  fc.assert(property, { seed, numRuns: 300 }),
);

it.each(Object.entries(engineProperties))('engine: %s', (_, property) =>
  fc.assert(property, { seed, numRuns: 40 }),
);

it.each(clients)('what %s fmt accepted, it accepts after patching', async (client) => {
  const cases = fc.sample(fc.tuple(singleFile, ruleSets), { seed, numRuns: 40 });
  const before = workspace(client, {
    files: Object.fromEntries(cases.map(([text], i) => [`${i}/main.tf`, text])),
  });
  await before.ok('fmt', '-recursive');
  const patched = cases.flatMap(([, { rules }], i) => {
    const text = readFileSync(join(before.dir, `${i}/main.tf`), 'utf8');
    const result = patchTexts({ 'main.tf': text }, rules);
    const after = textsOf(result.files)['main.tf'];
    return result.ok && after !== text ? [[`${i}/main.tf`, after]] : [];
  });
  expect(patched.length).toBeGreaterThan(20);
  const check = await workspace(client, { files: Object.fromEntries(patched) }).run(
    'fmt',
    '-check',
    '-recursive',
  );
  expect(check).toMatchObject({ code: 0, stdout: '' });
});
