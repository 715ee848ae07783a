import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { engineProperties } from './engine-properties';
import { parserProperties } from './parser-properties';
import { unforkProperties } from './unfork-properties';

const { values } = parseArgs({
  options: {
    seconds: { type: 'string', default: '60' },
    seed: { type: 'string', default: String(Date.now() % 2 ** 31) },
    only: { type: 'string', default: '' },
  },
});
const [seconds, seed] = [Number(values.seconds), Number(values.seed)];
const properties = Object.entries({ ...parserProperties, ...engineProperties, ...unforkProperties });
const chosen = properties.filter(([name]) => name.includes(values.only));
if (!(seconds > 0) || !Number.isInteger(seed) || chosen.length === 0) {
  console.error("Usage: npm run fuzz -- [--seconds N] [--seed INTEGER] [--only 'part of a property's name']");
  process.exit(2);
}

console.log(`Fuzzing ${chosen.length} properties for ${seconds} s with --seed ${seed}`);
for (const [name, property] of chosen) {
  const result = await fc.check(property as fc.IAsyncProperty<unknown>, {
    seed,
    numRuns: Number.MAX_SAFE_INTEGER,
    interruptAfterTimeLimit: (seconds * 1000) / chosen.length,
  });
  console.log(`${result.failed ? 'FAILED' : 'ok'}  ${name} (${result.numRuns} cases)`);
  if (!result.failed) continue;
  console.log(`${fc.stringify(result.counterexample)}\n${String(result.errorInstance)}`);
  process.exitCode = 1;
}
