import { posix } from 'node:path';
import {
  HclSyntaxError,
  quote,
  sourceOf,
  walk,
  walkBody,
  type Expression,
  type Node,
  type Splice,
} from '@forkless/hcl';
import { EditError, ListingError } from '../errors';
import type { PackageFiles } from '../model/package-files';
import { NO_PROVIDER_SCHEMAS } from '../module/language-schema';
import { configPathsByDir, loadDirectory, writeBack } from '../module/load-directory';
import type { TopBlock } from '../module/top-block';
import { listedPaths, type ListingPlace } from './listed-paths';

type Call = Extract<Expression, { kind: 'call' }>;

/** Files of one kind that lie in what is served, though the upstream's package lacks them. */
export interface AddedFiles {
  /** From the root of what is served. */
  readonly paths: readonly string[];
  /** An RE2 pattern for the end of such a file's path. */
  readonly pattern: string;
}

export interface HideRequest extends Omit<ListingPlace, 'dir'> {
  readonly files: PackageFiles;
  /** Where the package lies in what is served. */
  readonly path: string;
  /** The directories that may run. */
  readonly dirs: readonly string[];
  /** Asked only of a package that mentions `fileset`. */
  readonly added: () => readonly AddedFiles[];
}

/** A `fileset` call that now leaves out what was added. */
export interface FilteredListing {
  readonly file: string;
  readonly mayList: (path: string) => boolean;
}

const ITEM = 'upstream_file';

/** Filters each `fileset` that could list an added file, so that it gives what it gives upstream. No line moves. */
export function hideAddedFiles({ files, path, dirs, added, ...place }: HideRequest) {
  const pathsByDir = configPathsByDir(files);
  const mentionsFileset = (file: string) => {
    const { buffer, byteOffset, length } = files.get(file)?.content ?? new Uint8Array();
    return Buffer.from(buffer, byteOffset, length).includes('fileset');
  };
  const directories = dirs
    .filter((dir) => pathsByDir.get(dir)?.some(mentionsFileset))
    .map((dir) => loadDirectory(files, dir, pathsByDir.get(dir) ?? [], NO_PROVIDER_SCHEMAS));
  if (directories.length === 0) return { files, filtered: [] };
  const kinds = added();
  const own = new Set([...files.keys()].map((file) => posix.join(path, file)));
  const filtered: FilteredListing[] = [];
  for (const module of directories.flatMap(({ modules }) => modules)) {
    const dir = posix.join(path, module.dir);
    for (const top of module.blocks) {
      const splices = unfilteredCalls(top).flatMap((call) => {
        const { mayList, startsAtModule } = listedPaths(call.expands ? [] : call.args, module, {
          ...place,
          dir,
        });
        // A vendored package's own files are new only to a caller's directory.
        const isNew = (each: string) => mayList(each) && !(startsAtModule && own.has(each));
        const patterns = kinds.filter(({ paths }) => paths.some(isNew)).map(({ pattern }) => pattern);
        if (patterns.length === 0) return [];
        filtered.push({ file: top.file, mayList });
        return filterAround(call, patterns);
      });
      edit(top, splices);
    }
  }
  return {
    files: writeBack(
      files,
      directories.flatMap((directory) => directory.files),
    ),
    filtered,
  };
}

function edit(top: TopBlock, splices: readonly Splice[]): void {
  try {
    top.edit(splices);
  } catch (error) {
    // A filter can take a block past the limit on its growth or on nesting.
    throw error instanceof HclSyntaxError || error instanceof EditError ? new ListingError(top.file) : error;
  }
}

function unfilteredCalls({ doc, block }: TopBlock): Call[] {
  if (!sourceOf(doc, block).includes('fileset')) return [];
  const calls: Call[] = [];
  const filtered = new Set<Node>();
  walkBody(block.body, ({ value }) =>
    walk(value, (node) => {
      if (node.kind === 'for' && node.valueName === ITEM) filtered.add(node.collection);
      if (node.kind === 'call' && /^(core::)?fileset$/.test(node.name) && !filtered.has(node))
        calls.push(node);
    }),
  );
  return calls;
}

function filterAround({ start, end }: Call, patterns: readonly string[]): Splice[] {
  const isAdded = `can(regex(${quote(`(^|/)(${patterns.join('|')})$`)}, ${ITEM}))`;
  return [
    { start, end: start, text: `toset([for ${ITEM} in ` },
    { start: end, end, text: ` : ${ITEM} if !${isAdded}])` },
  ];
}
