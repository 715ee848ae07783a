import { type Body, findAttribute, literalValue } from '@forkless/hcl';
import type { PackageFiles } from '../model/package-files';
import { isCallerInput } from './caller-input-name';
import { configName } from './config-name';
import { stringArgument } from './declared-block';
import { NO_PROVIDER_SCHEMAS } from './language-schema';
import { loadDirectory } from './load-directory';

export interface DeclaredCall {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  /** Its source once overrides are merged, for each client that reads it. Undefined where it is computed. */
  readonly sources: readonly (string | undefined)[];
  /** Its version constraint, beside each source. Null where it has none, and undefined where that is computed. */
  readonly versions: readonly (string | null | undefined)[];
  /** False when only one of the two clients reads it. */
  readonly bothClients: boolean;
  /** An argument by which it tells the module that a companion exists. */
  readonly vouchesBy?: string | undefined;
}

/** The module calls in one directory's code files, read as a build reads them. Throws PackageError. */
export function declaredCallsIn(code: PackageFiles): DeclaredCall[] {
  const paths = [...code.keys()].sort();
  const { files, modules } = loadDirectory(code, '.', paths, NO_PROVIDER_SCHEMAS);
  // Rendering gives each block its line.
  for (const file of files) file.render();
  const readings = paths.some((path) => configName(path)?.tofu) ? 2 : 1;
  const calls = new Map<string, DeclaredCall>();
  for (const call of modules.flatMap((module) => module.ofKind('module'))) {
    const { name, base } = call;
    const known = calls.get(name) ?? { name, file: base.file, line: base.line, sources: [], versions: [] };
    const sources = [...known.sources, stringArgument(call.layerFor('source').block.body, 'source')];
    const versions = [...known.versions, versionIn(call.layerFor('version').block.body)];
    const names = call.layers.flatMap(({ block }) => block.body.attributes.map((each) => each.name));
    const vouchesBy = calls.get(name)?.vouchesBy ?? names.find(isCallerInput);
    calls.set(name, { ...known, sources, versions, bothClients: sources.length >= readings, vouchesBy });
  }
  return [...calls.values()];
}

function versionIn(body: Body): string | null | undefined {
  const attribute = findAttribute(body, 'version');
  const value = attribute ? literalValue(attribute.value) : null;
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' || value === null ? value : undefined;
}
