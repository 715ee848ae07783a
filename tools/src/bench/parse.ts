import { parse as parseWithOracle } from '@cdktn/hcl2json';
import type { PackageFiles } from '@forkless/engine';
import { parse } from '@forkless/hcl';
import { sideBySide, timed } from './measure';

/** Median milliseconds to parse every `.tf` file of a package, with our parser and with HashiCorp's as WASM. */
export async function benchParse(files: PackageFiles): Promise<{ ours: number; oracle: number }> {
  const sources = [...files]
    .filter(([path]) => path.endsWith('.tf'))
    .map(([path, { content }]) => ({ path, text: Buffer.from(content).toString() }));
  const [ours, oracle] = await sideBySide(
    9,
    () => timed(() => sources.map(({ path, text }) => parse(text, path))),
    () =>
      timed(async () => {
        for (const { path, text } of sources) await parseWithOracle(path, text);
      }),
  );
  return { ours, oracle };
}
