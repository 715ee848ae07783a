import { parse as parseWithOracle } from '@cdktn/hcl2json';
import type { PackageFiles } from '@forkless/engine';
import { parse } from '@forkless/hcl';

async function medianMs(warmUps: number, runs: number, work: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < warmUps + runs; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return times.slice(warmUps).sort((a, b) => a - b)[Math.floor(runs / 2)] ?? NaN;
}

/** Median milliseconds to parse every `.tf` file of a package, with our parser and with HashiCorp's as WASM. */
export async function benchParse(files: PackageFiles): Promise<{ ours: number; oracle: number }> {
  const sources = [...files]
    .filter(([path]) => path.endsWith('.tf'))
    .map(([path, { content }]) => ({ path, text: Buffer.from(content).toString() }));
  return {
    ours: await medianMs(5, 15, () => sources.map(({ path, text }) => parse(text, path))),
    oracle: await medianMs(2, 5, async () => {
      for (const { path, text } of sources) await parseWithOracle(path, text);
    }),
  };
}
