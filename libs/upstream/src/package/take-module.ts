import { posix } from 'node:path';
import type { PackageFile, PackageFiles } from '@forkless/engine';
import {
  isConfigFile,
  isExampleOrTest,
  leavesPackage,
  type MentionedPath,
  mentionedPaths,
} from '@forkless/engine/reader';
import { Refusal } from '@forkless/model';
import { invalidPackage } from '../refusals';
import type { Sibling, SourcePackage, Surroundings } from '../upstream';
import { Budget, type PackageTree } from './package-tree';
import { lookInto, type Shelf } from './shelf';

/** The module of the upstream that a directory of the repository belongs to. */
export type SiblingAt = (dir: string) => Sibling | undefined;

const MAX_PATHS = 1000;
/** For a path such as `"${path.module}/../${var.name}"`. It leaves room for the modules that are vendored beside it. */
const WHOLE_PARENT = { files: 2000, bytes: 4 * 1024 * 1024 };

const under = (folder: string, files: PackageFiles): PackageFiles =>
  new Map([...files].map(([path, file]) => [posix.join(folder, path), file]));

const holds = (folder: string, path: string): boolean =>
  folder === '.' || `${path}/`.startsWith(`${folder}/`);

function outwardPaths(files: PackageFiles): MentionedPath[] {
  const code = [...files].filter(([path]) => isConfigFile(path) && !isExampleOrTest(posix.dirname(path)));
  return code.flatMap((file) => mentionedPaths(...file)).filter(({ path }) => leavesPackage(path));
}

/** By its text alone, so the answer may be a needless yes. */
export const mayReachOutside = (files: PackageFiles): boolean => outwardPaths(files).length > 0;

/** The module in `subdir`, and as much of what lies around it as it names. */
export async function takeModule(
  shelf: Shelf,
  subdir: string,
  siblingAt?: SiblingAt,
): Promise<Pick<SourcePackage, 'files' | 'folder' | 'surroundings'>> {
  const budget = new Budget();
  const folder = await lookInto(shelf, (tree) => tree.locate(subdir));
  const files = await shelf.load(await lookInto(shelf, (tree) => tree.files(folder)), budget);
  if (files.size === 0) throw invalidPackage('it holds no files');
  if (folder === '.') return { files };
  const named = outwardPaths(files).map(({ path, use }) => ({ path: posix.join(folder, path), use }));
  const surroundings = await new Gatherer(shelf, folder, budget, siblingAt).gather(named);
  return { files, folder, ...(surroundings && { surroundings }) };
}

class Gatherer {
  private readonly files = new Map<string, PackageFile>();
  private readonly siblings = new Map<string, Sibling>();
  private readonly leftOut: string[] = [];
  private readonly calls = new Set<string>();
  private readonly reads = new Map<string, MentionedPath['use']>();

  constructor(
    private readonly shelf: Shelf,
    private readonly folder: string,
    private budget: Budget,
    private readonly siblingAt?: SiblingAt,
  ) {}

  /** Calls go first, so that a large folder which is only read does not crowd them out. */
  async gather(named: readonly MentionedPath[]): Promise<Surroundings | undefined> {
    this.want(named);
    for (const dir of this.calls) await this.keepModule(dir);
    for (const [path, use] of this.reads) {
      const isBroad = holds(path.replace(/\/?\*$/, '') || '.', this.folder);
      const pick = (tree: PackageTree) => this.filesNamed(tree, path, use);
      if (!(await this.keep(pick, isBroad ? WHOLE_PARENT : undefined))) this.leftOut.push(path);
    }
    const { files, siblings, leftOut } = this;
    return files.size > 0 ? { files, siblings: [...siblings.values()], leftOut } : undefined;
  }

  private want(named: readonly MentionedPath[]): void {
    for (const { path, use } of named) {
      if (leavesPackage(path) || this.calls.size + this.reads.size >= MAX_PATHS) continue;
      if (use === 'call') this.calls.add(path);
      else if (this.reads.get(path) !== 'other') this.reads.set(path, use);
    }
  }

  /** Without `path.module`, a module can use none of its folder but the code. */
  private async keepModule(dir: string): Promise<void> {
    let code: string[] = [];
    const isKept = await this.keep((tree) => {
      const found = filesIn(tree, dir);
      code = [...found.keys()];
      return found;
    });
    if (!isKept) return void this.leftOut.push(dir);
    for (const path of code) {
      const file = this.files.get(path);
      if (file) this.want(mentionedPaths(path, file));
    }
    const sibling = code.length > 0 ? this.siblingAt?.(dir) : undefined;
    if (!sibling || this.siblings.has(sibling.folder)) return;
    // Its rules may be for any of its files, and whoever may download this module may download that one.
    this.siblings.set(sibling.folder, sibling);
    if (!this.reads.has(sibling.folder)) this.reads.set(sibling.folder, 'read');
  }

  private filesNamed(tree: PackageTree, path: string, use: MentionedPath['use']): PackageFiles {
    const parent = posix.dirname(path);
    const whole = (at: string): PackageFiles => {
      const file = tree.fileAt(at);
      return file ? new Map([[at, file]]) : under(at, tree.files(at));
    };
    if (path.endsWith('*')) {
      const start = posix.basename(path).slice(0, -1);
      const names = tree.namesIn(parent)?.filter((name) => name.startsWith(start)) ?? [];
      return new Map(names.flatMap((name) => [...whole(posix.join(parent, name))]));
    }
    const needsNeighbours = use === 'other' && tree.fileAt(path) && !holds(parent, this.folder);
    return whole(needsNeighbours ? parent : path);
  }

  /** All of the files or none. What lies around a module never refuses it here: the build knows whether it is needed. */
  private async keep(
    pick: (tree: PackageTree) => PackageFiles,
    most?: typeof WHOLE_PARENT,
  ): Promise<boolean> {
    const budget = this.budget.copy();
    try {
      const picked = [...(await lookInto(this.shelf, pick))].filter(([path]) => !this.files.has(path));
      if (most && picked.length > most.files) return false;
      const loaded = await this.shelf.load(new Map(picked), budget);
      const bytes = [...loaded.values()].reduce((sum, { content }) => sum + content.length, 0);
      if (most && bytes > most.bytes) return false;
      for (const [path, file] of loaded) this.files.set(path, file);
      this.budget = budget;
      return true;
    } catch (error) {
      if (!(error instanceof Refusal) || error.passing) throw error;
      return false;
    }
  }
}

function filesIn(tree: PackageTree, dir: string): PackageFiles {
  const paths = (tree.namesIn(dir) ?? []).filter(isConfigFile).map((name) => posix.join(dir, name));
  return new Map(
    paths.flatMap((path) => {
      const file = tree.fileAt(path);
      return file ? [[path, file] as const] : [];
    }),
  );
}
