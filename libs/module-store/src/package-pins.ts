import { type ModuleAddress, moduleId } from '@forkless/model';
import type { BlobStore } from '@forkless/storage';
import { timeLimit } from '@forkless/upstream';
import { LRUCache } from 'lru-cache';
import type { Dependencies, TenantId } from './dependencies';
import { type PinnedPackage, PinnedPackages, type Wanted } from './pinned-packages';
import { inSharedMemory } from './shared-memory';
import type { Sources } from './sources';
import type { VersionLists } from './version-lists';

const MEMORY_BYTES = 32 * 1024 * 1024;
const BYTES_PER_ENTRY = 300;

/** A version's content is whatever was first fetched: a moved tag or a dead upstream changes nothing. */
export class PackagePins {
  private readonly memory = new LRUCache<string, PinnedPackage, (key: string) => Promise<PinnedPackage>>({
    maxSize: MEMORY_BYTES,
    sizeCalculation: ({ files, surroundings }) =>
      [...files.values(), ...(surroundings?.files.values() ?? [])].reduce(
        (sum, file) => sum + file.content.length + BYTES_PER_ENTRY,
        1,
      ),
    ignoreFetchAbort: true,
    fetchMethod: async (key, _stale, { context: load }) => inSharedMemory(await load(key)),
  });
  private readonly stored: PinnedPackages;

  constructor(
    private readonly deps: Dependencies,
    private readonly sources: Sources,
    private readonly versions: VersionLists,
    blobs: BlobStore,
  ) {
    this.stored = new PinnedPackages(deps, blobs);
  }

  async get(
    tenant: TenantId,
    address: ModuleAddress,
    version: string,
  ): Promise<PinnedPackage & { isPrivate: boolean }> {
    const source = await this.sources.of(tenant, address);
    const id = { source: source.id, module: moduleId(address), version };
    const fetch = async () => {
      const signal = timeLimit(this.deps.settings.buildTimeoutSeconds * 1000);
      const spelling = await this.versions.spelling(source, address);
      return source.open().fetchPackage(spelling, version, signal);
    };
    const found = await (source.published
      ? this.remembered(id, () => source.open().fetchPackage(address, version))
      : this.keep({ id, label: `${id.module} ${version}`, fetch }));
    return { ...found, isPrivate: source.isPrivate };
  }

  /** The package that is pinned under an id, which is fetched if there is none. */
  keep(wanted: Wanted): Promise<PinnedPackage> {
    return this.remembered(wanted.id, (key) => this.stored.load(key, wanted));
  }

  /** Undefined until the version is first fetched. */
  async pinnedAt(tenant: TenantId, address: ModuleAddress, version: string): Promise<Date | undefined> {
    const id = { source: (await this.sources.of(tenant, address)).id, module: moduleId(address), version };
    return (await this.deps.db.packagePin.findUnique({ where: { source_module_version: id } }))?.pinnedAt;
  }

  private async remembered(
    { source, module, version }: Wanted['id'],
    load: (key: string) => Promise<PinnedPackage>,
  ) {
    const key = `${source} ${module} ${version}`;
    const found = await this.memory.forceFetch(key, { context: load });
    if (found.unmended) this.memory.delete(key);
    return found;
  }
}
