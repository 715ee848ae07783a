import { COMPILED_CONTROLS, readControlFiles, withoutCases } from '@forkless/catalog';

export function pages(): Record<string, string> {
  const lines = readControlFiles().map((file) => JSON.stringify(withoutCases(file)));
  return { [COMPILED_CONTROLS]: `[\n${lines.join(',\n')}\n]\n` };
}
