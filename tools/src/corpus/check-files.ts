import { isDeepStrictEqual } from 'node:util';
import { parse } from '@cdktn/hcl2json';
import type { PackageFile } from '@forkless/engine';
import { MANIFEST_FILE } from '@forkless/model';
import { diffLines } from 'diff';
import type { PatchedModule } from './patched-module';
import type { Tally } from './tally';

type Blocks = Record<string, Record<string, unknown>[] | undefined>;

/** The one input that a built-in rule, lifecycle_replace_on_input, says that it adds. */
const DECLARED_INPUT = 'variable.replace_trigger';
/** By such an input, a submodule hears from its caller that a companion is made. */
const COMPANION_INPUT = /^variable\.forkless_.*_has_/;

const textOf = (file: PackageFile | undefined): string => Buffer.from(file?.content ?? []).toString();

function differsOnlyInCalls(before: string, after: string): boolean {
  // Without its `version`, the other arguments of a call may line up anew.
  const unaligned = (text: string): string => text.replace(/ += /g, ' = ');
  return diffLines(unaligned(before), unaligned(after))
    .filter(({ added, removed }) => added || removed)
    .every(({ value }) => /^(\s*((source|version) = .*|#.*)?\n)+$/.test(value));
}

/** Inputs and outputs as a caller sees them, read by HashiCorp's parser and not by ours. */
async function interfaceOf(path: string, text: string): Promise<Map<string, unknown>> {
  const { variable = {}, output = {} } = (await parse(path, text)) as Record<string, Blocks | undefined>;
  const declared = (kind: string, blocks: Blocks, inner: string): [string, unknown][] =>
    Object.entries(blocks).map(([name, bodies]) => [`${kind}.${name}`, { ...bodies?.[0], [inner]: null }]);
  return new Map([...declared('variable', variable, 'validation'), ...declared('output', output, 'value')]);
}

async function changedInterface(path: string, before: string, after: string): Promise<string[]> {
  const [was, is] = [await interfaceOf(path, before), await interfaceOf(path, after)];
  if (!was.has(DECLARED_INPUT)) is.delete(DECLARED_INPUT);
  const tellsOfCompanion = (name: string) =>
    path.includes('/') && !was.has(name) && COMPANION_INPUT.test(name);
  return [...new Set([...was.keys(), ...is.keys()])].filter(
    (name) => !tellsOfCompanion(name) && !isDeepStrictEqual(was.get(name), is.get(name)),
  );
}

/** Files that no rule names are byte-identical but for the calls in `callFiles`, and no input or output changed. */
export async function checkFiles(
  { title, before, after, namedFiles }: PatchedModule,
  callFiles: ReadonlySet<string>,
  tally: Tally,
): Promise<void> {
  for (const path of new Set([...before.keys(), ...after.keys()])) {
    if (path.endsWith(MANIFEST_FILE)) continue;
    const [was, is] = [before.get(path), after.get(path)];
    const fault = (what: string): void => tally.fault(`${title}: ${path} ${what}`);
    if (!is) {
      fault('is gone');
      continue;
    }
    if (was && was.executable !== is.executable) fault('has another mode');
    if (was && Buffer.compare(was.content, is.content) === 0) {
      tally.count('files byte-identical');
      continue;
    }

    if (namedFiles.has(path)) tally.count('files changed, as the patch reports');
    else if (callFiles.has(path) && differsOnlyInCalls(textOf(was), textOf(is))) {
      tally.count("files changed only in a call's source and version");
    } else fault('changed, though nothing names it');

    if (!/\.(tf|tofu)$/.test(path)) continue;
    try {
      const changed = await changedInterface(path, textOf(was), textOf(is));
      if (changed.length > 0) fault(`changes ${changed.join(', ')}`);
    } catch (error) {
      fault(`does not parse: ${String(error)}`);
    }
  }
}
