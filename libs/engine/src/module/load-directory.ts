import { posix } from 'node:path';
import { decodeSource, encodeSource, HclSyntaxError, parse } from '@forkless/hcl';
import { PackageError } from '../errors';
import type { PackageFile, PackageFiles, ParsedFiles } from '../model/package-files';
import type { ProviderSchemas } from '../model/provider-schemas';
import type { ConfigFile } from './config-file';
import { configName, isConfigFile } from './config-name';
import { JsonFile } from './json/json-file';
import { ModuleDir } from './module-dir';
import { NativeFile } from './native-file';

export interface Directory {
  readonly files: readonly ConfigFile[];
  /** As Terraform reads it and, if that differs, as OpenTofu does. */
  readonly modules: readonly ModuleDir[];
}

/** The paths of a package's code files, sorted, by directory. */
export function configPathsByDir(files: PackageFiles): Map<string, string[]> {
  const byDir = new Map<string, string[]>();
  for (const path of [...files.keys()].filter(isConfigFile).sort()) {
    const dir = posix.dirname(path);
    const paths = byDir.get(dir) ?? [];
    paths.push(path);
    byDir.set(dir, paths);
  }
  return byDir;
}

export function loadDirectory(
  files: PackageFiles,
  dir: string,
  paths: readonly string[],
  schemas: ProviderSchemas,
  parsed?: ParsedFiles,
): Directory {
  const loaded = paths.map((path) =>
    loadFile(path, files.get(path)?.content ?? new Uint8Array(), schemas, parsed),
  );
  const isTofu = ({ path }: ConfigFile) => configName(path)?.tofu === true;
  const hidden = new Set(loaded.filter(isTofu).map(({ path }) => path.replace(/\.tofu(\.json)?$/, '.tf$1')));
  // Files that both clients read go first, so that a block which both need is added once, where both see it.
  const rank = (file: ConfigFile) => (file.override ? 2 : Number(isTofu(file) || hidden.has(file.path)));
  const ordered = loaded.toSorted((a, b) => rank(a) - rank(b));
  const views = [ordered.filter((file) => !isTofu(file))];
  if (hidden.size > 0) views.push(ordered.filter(({ path }) => !hidden.has(path)));
  const shared: ModuleDir[] = [];
  return {
    files: loaded,
    modules: views.filter((view) => view.length > 0).map((view) => new ModuleDir(dir, view, schemas, shared)),
  };
}

function loadFile(
  path: string,
  content: Uint8Array,
  schemas: ProviderSchemas,
  parsed?: ParsedFiles,
): ConfigFile {
  try {
    if (path.endsWith('.json')) return new JsonFile(path, decodeSource(content), schemas);
    const known = parsed?.get(content);
    if (known?.name === path) return new NativeFile(known);
    const file = parse(decodeSource(content), path);
    parsed?.set(content, file);
    return new NativeFile(file);
  } catch (error) {
    throw error instanceof HclSyntaxError ? new PackageError(error) : error;
  }
}

/** The package with the changed ones of `loaded` written back. Every other file stays the same object. */
export function writeBack(files: PackageFiles, loaded: readonly ConfigFile[]): PackageFiles {
  const result = new Map<string, PackageFile>(files);
  for (const file of loaded.filter(({ changed }) => changed)) {
    const executable = files.get(file.path)?.executable ?? false;
    result.set(file.path, { content: encodeSource(file.render()), executable });
  }
  return result;
}
