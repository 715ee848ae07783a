import type { Readme } from '@forkless/contracts';
import type { PackageFiles } from '@forkless/engine';
import type { AnalysisWork } from './analysis-work';

const MAX_BYTES = 256 * 1024;
const NAMES = ['readme.md', 'readme.markdown', 'readme.txt', 'readme.rst', 'readme.adoc', 'readme'];

function readmeIn(files: PackageFiles): Readme | null {
  const entries = [...files];
  const [found] = NAMES.flatMap((name) => entries.filter(([path]) => path.toLowerCase() === name));
  if (!found) return null;
  const [file, { content }] = found;
  const encoding = content[0] === 0xff && content[1] === 0xfe ? 'utf-16le' : 'utf-8';
  // As a stream, a character that the limit cuts in two is dropped.
  const text = new TextDecoder(encoding).decode(content.slice(0, MAX_BYTES), { stream: true });
  return { file, text, truncated: content.length > MAX_BYTES };
}

/** A worker does this, since an API has no room for packages. */
export const readReadme: AnalysisWork<'readme'> = {
  async nextPart({ address, version }, _state, { upstream }) {
    return { state: { readme: readmeIn((await upstream.fetchPackage(address, version)).files) }, done: true };
  },
  afterFailure: (_, { code, message }) => ({ state: { readme: null, error: { code, message } }, done: true }),
};
