import type { PackageFile, PackageFiles } from '@forkless/engine';
import { shown } from '@forkless/model';
import { type Limit, overLimit, packageLimits } from '../package/limits';
import { packageDate } from '../package/package-date';
import { Budget, PackageTree, Unread } from '../package/package-tree';
import type { Shelf } from '../package/shelf';
import { type SiblingAt, takeModule } from '../package/take-module';
import { hasCode, invalidPackage } from '../refusals';
import type { SourcePackage } from '../upstream';
import { type Entry, type FetchBlobs, GitObjects, lacks } from './git-objects';
import { NoRepository } from './relay';
import { type Remote, withRevision } from './remote';

const SUBMODULE_DEPTH = { max: 3, text: '3 levels of git submodules' };
const LISTING = { ...packageLimits.files, max: 400 * packageLimits.files.max };
const MONOREPO_LISTING = { max: 16 * 1024 * 1024, text: "16 MB for its repository's list of files" };
const NO_CONTENT = new Uint8Array();
const [FOLDER, LINK, SUBMODULE, EXECUTABLE] = ['040000', '120000', '160000', '100755'];

const isSampleAsset = (path: string): boolean =>
  /^(examples?|tests?)\//.test(path) && !/\.(tf|tofu)(\.json)?$/.test(path);

/**
 * Reads the stored objects rather than a checkout or an export, so no attribute, filter or hook has a say.
 * Of a monorepo, only what the module in `subdir` needs is read, and counts towards the limits.
 */
export async function readCommit(
  remote: Remote,
  ref: string,
  subdir = '.',
  siblingAt?: SiblingAt,
): Promise<SourcePackage> {
  let hasArrived = false;
  const read = async (gitDir: string, revision: string, fetchBlobs?: FetchBlobs) => {
    hasArrived = true;
    const objects = new GitObjects(gitDir, remote.signal, fetchBlobs);
    const { commit, seconds } = await objects.commit(revision);
    const shelf = new CommitShelf(remote, objects);
    await shelf.list(commit, subdir === '.' ? LISTING : MONOREPO_LISTING);
    const module = await takeModule(shelf, subdir, siblingAt);
    return { ...module, date: packageDate([seconds * 1000]), commit, omitted: [...shelf.shared.omitted] };
  };
  return withRevision(remote, ref, read).catch((error: unknown) => {
    if (hasArrived || subdir === '.' || !hasCode(error, 'limit_exceeded')) throw error;
    return withRevision(remote, ref, read, { withoutBlobs: true });
  });
}

/** One commit's entries in a tree, which its git submodules share. */
class CommitShelf implements Shelf {
  private readonly unloaded = new Map<PackageFile, Entry>();

  constructor(
    private readonly remote: Remote,
    private readonly objects: GitObjects,
    readonly tree = new PackageTree(),
    private readonly mounts: readonly string[] = [],
    /** The budget is for what is read before it is known to be needed. */
    readonly shared = { omitted: new Set<string>(), budget: new Budget() },
  ) {}

  async list(commit: string, limit: Limit): Promise<void> {
    const entries = await this.objects.list(commit, limit);
    const gitmodules = entries.find(({ path }) => path === '.gitmodules');
    // A submodule's own git folder is gone before anyone asks for its files.
    const isReadNow = ({ mode }: Entry) =>
      mode === LINK || (this.mounts.length > 0 && mode !== FOLDER && mode !== SUBMODULE);
    const readNow = entries.filter(isReadNow).map((entry) => [entry.path, entry] as const);
    const contents = await this.contents(readNow, this.shared.budget);
    for (const entry of entries) {
      const path = this.pathOf(entry);
      const content = contents.get(entry);
      const file = { content: content ?? NO_CONTENT, executable: entry.mode === EXECUTABLE };
      if (entry.mode === FOLDER) this.tree.addFolder(path);
      else if (entry.mode === SUBMODULE) await this.addSubmodule(entry, gitmodules);
      else if (content) this.tree.add(path, entry.mode === LINK ? { target: content.toString() } : file);
      else if (!isReadNow(entry)) {
        this.unloaded.set(file, entry);
        this.tree.add(path, file);
      }
    }
  }

  async load(files: PackageFiles, budget: Budget): Promise<Map<string, PackageFile>> {
    const wanted: [string, Entry][] = [];
    for (const [path, file] of files) {
      const entry = this.unloaded.get(file);
      if (entry) wanted.push([path, entry]);
      else budget.spend(path, file.content.length);
    }
    const contents = await this.contents(wanted, budget);
    const loaded = new Map<string, PackageFile>();
    for (const [path, file] of files) {
      const entry = this.unloaded.get(file);
      const content = entry ? contents.get(entry) : file.content;
      if (content) loaded.set(path, { ...file, content });
    }
    return loaded;
  }

  private async contents(wanted: readonly (readonly [string, Entry])[], budget: Budget) {
    await this.objects.obtain(wanted.map(([, entry]) => entry));
    const present = new Set<Entry>();
    for (const [path, entry] of wanted) {
      const size = this.objects.sizeOf(entry);
      budget.spend(path, size ?? 0);
      if (size !== null) present.add(entry);
      else if (isSampleAsset(entry.path)) this.shared.omitted.add(this.pathOf(entry));
      else throw lacks(entry.path);
    }
    return this.objects.read([...present]);
  }

  /** The clients fetch submodules too. */
  private async addSubmodule(entry: Entry, gitmodules: Entry | undefined): Promise<void> {
    const { remote, tree, shared } = this;
    const { id, path } = entry;
    const mounts = [...this.mounts, path];
    const read = async (): Promise<void> => {
      if (mounts.length > SUBMODULE_DEPTH.max) throw overLimit(SUBMODULE_DEPTH);
      const url = gitmodules && (await this.objects.submoduleUrl(gitmodules, path, remote.url));
      if (!url) return tree.remove(this.pathOf(entry));
      await withRevision({ ...remote, url }, id, (gitDir) => {
        tree.remove(this.pathOf(entry));
        const objects = new GitObjects(gitDir, remote.signal);
        return new CommitShelf({ ...remote, url }, objects, tree, mounts, shared).list(id, LISTING);
      }).catch((error: unknown) => {
        throw error instanceof NoRepository
          ? invalidPackage(`its git submodule ${shown(path)} is gone`)
          : error;
      });
    };
    if (this.mounts.length > 0) return read();
    // One that failed halfway must not pass for complete.
    const unread = new Unread(() =>
      read().catch((error: unknown) => {
        tree.remove(path);
        tree.add(path, new Unread(() => Promise.reject(error as Error)));
        throw error;
      }),
    );
    tree.add(path, unread);
  }

  private pathOf({ path }: Entry): string {
    return [...this.mounts, path].join('/');
  }
}
