import { posix } from 'node:path';
import { findAttribute, meaningOf, sourceOf } from '@forkless/hcl';
import { PackageError } from '../errors';
import type { PackageFile, PackageFiles, ParsedFiles } from '../model/package-files';
import type { ProviderSchemas } from '../model/provider-schemas';
import { blockMeaning, itemsMeaning } from '../module/block-meaning';
import type { ConfigFile } from '../module/config-file';
import { configName } from '../module/config-name';
import { addressOf } from '../module/declared-block';
import { configPathsByDir, loadDirectory } from '../module/load-directory';
import { ModuleDir } from '../module/module-dir';
import type { TopBlock } from '../module/top-block';
import { isExampleOrTest } from '../package/directories';

/** The argument that tells one block of such a kind from the others. */
export const IDENTIFIED_BY: Readonly<Record<string, string>> = {
  moved: 'from',
  removed: 'from',
  import: 'to',
};

/** A module has one set of these, however many blocks hold it. */
export const isMerged = (kind: string): boolean => kind === 'locals' || kind === 'terraform';

/** By what they declare. Only the merged kinds have several blocks, in a module that is valid. */
export type Declarations = ReadonlyMap<string, readonly TopBlock[]>;

function keyOf({ block }: TopBlock): string {
  const identity = findAttribute(block.body, IDENTIFIED_BY[block.type] ?? '');
  return identity ? `${block.type} ${meaningOf(identity.value)}` : addressOf(block);
}

export function declarationsIn(files: readonly ConfigFile[]): Declarations {
  const found = new Map<string, TopBlock[]>();
  for (const top of files.flatMap(({ blocks }) => blocks)) {
    if (isMerged(top.block.type) && top.block.body.items.length === 0) continue;
    found.set(keyOf(top), [...(found.get(keyOf(top)) ?? []), top]);
  }
  return found;
}

function meaningOfAll(tops: readonly TopBlock[]): string {
  const blocks = tops.map(({ block }) => block);
  const kind = blocks[0]?.type ?? '';
  return isMerged(kind)
    ? itemsMeaning(
        kind,
        blocks.flatMap(({ body }) => body.items),
      )
    : blocks.map(blockMeaning).sort().join();
}

const textOfAll = (tops: readonly TopBlock[]): string =>
  tops.map(({ doc, block }) => sourceOf(doc, block)).join('\n');

/** The keys whose blocks mean something else, in the order in which `after` declares them. */
export function differingKeys(before: Declarations, after: Declarations): string[] {
  return [...new Set([...after.keys(), ...before.keys()])].filter((key) => {
    const [was = [], is = []] = [before.get(key), after.get(key)];
    return textOfAll(was) !== textOfAll(is) && meaningOfAll(was) !== meaningOfAll(is);
  });
}

/** Which file it is in matters for a block that overrides another, and for one that only one client reads. */
export function isBoundToFile(path: string, packages: readonly PackageFiles[]): boolean {
  const { override, tofu } = configName(path) ?? {};
  const twin = path.replace(/\.tf(\.json)?$/, '.tofu$1');
  return override === true || tofu === true || packages.some((files) => files.has(twin));
}

/** Parses each file once, however many versions of the package have it. */
export class CodeReader {
  private readonly read = new WeakMap<PackageFile, Map<string, ConfigFile | PackageError>>();

  constructor(
    readonly schemas: ProviderSchemas,
    readonly parsed: ParsedFiles,
  ) {}

  file(files: PackageFiles, path: string): ConfigFile | PackageError | undefined {
    const file = files.get(path);
    if (!file) return undefined;
    const byPath = this.read.get(file) ?? new Map<string, ConfigFile | PackageError>();
    const code = byPath.get(path) ?? this.parse(files, path);
    if (code) this.read.set(file, byPath.set(path, code));
    return code;
  }

  /** The directories that a build patches, each with its files or the first fault in them. */
  modules(files: PackageFiles): Map<string, ConfigFile[] | PackageError> {
    const paths = configPathsByDir(files);
    const dirs = new Set(
      [...paths.keys()].filter((dir) => !isExampleOrTest(dir) && !/(^|\/)\.[^/]/.test(dir)),
    );
    const modules = new Map<string, ConfigFile[] | PackageError>();
    for (const dir of dirs) {
      const read = (paths.get(dir) ?? []).flatMap((path) => this.file(files, path) ?? []);
      const code = read.filter((each): each is ConfigFile => !(each instanceof PackageError));
      modules.set(dir, read.find((each) => each instanceof PackageError) ?? code);
      for (const call of new ModuleDir(dir, code, this.schemas).calls)
        if (paths.has(call.dir)) dirs.add(call.dir);
    }
    return modules;
  }

  private parse(files: PackageFiles, path: string): ConfigFile | PackageError | undefined {
    try {
      return loadDirectory(files, posix.dirname(path), [path], this.schemas, this.parsed).files[0];
    } catch (error) {
      if (error instanceof PackageError) return error;
      throw error;
    }
  }
}
