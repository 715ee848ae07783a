import { contentDigest, packArchive } from '@forkless/artifact';
import type { PackagePin } from '@forkless/db';
import { type ModuleAddress, moduleId, Refusal } from '@forkless/model';
import type { BlobStore } from '@forkless/storage';
import { readArchive, type SourcePackage, timeLimit } from '@forkless/upstream';
import { LRUCache } from 'lru-cache';
import type { Dependencies, TenantId } from './dependencies';
import { inSharedMemory } from './shared-memory';
import type { Source } from './source';
import type { Sources } from './sources';
import type { VersionLists } from './version-lists';

const MEMORY_BYTES = 32 * 1024 * 1024;
const BYTES_PER_ENTRY = 300;

type PinId = Pick<PackagePin, 'source' | 'module' | 'version'>;

interface Wanted {
  readonly source: Source;
  readonly address: ModuleAddress;
  readonly id: PinId;
}

const asPinned = (files: SourcePackage['files'], { date, commit, omitted }: PackagePin): SourcePackage => ({
  files,
  date: date.toISOString(),
  commit,
  omitted,
});

/** A version's content is whatever was first fetched: a moved tag or a dead upstream changes nothing. */
export class PackagePins {
  private readonly memory = new LRUCache<string, SourcePackage, Wanted>({
    maxSize: MEMORY_BYTES,
    sizeCalculation: ({ files }) =>
      [...files.values()].reduce((sum, file) => sum + file.content.length + BYTES_PER_ENTRY, 1),
    ignoreFetchAbort: true,
    fetchMethod: async (key, _stale, { context }) => inSharedMemory(await this.load(key, context)),
  });

  constructor(
    private readonly deps: Dependencies,
    private readonly sources: Sources,
    private readonly versions: VersionLists,
    private readonly blobs: BlobStore,
  ) {}

  async get(
    tenant: TenantId,
    address: ModuleAddress,
    version: string,
  ): Promise<SourcePackage & { isPrivate: boolean }> {
    const source = await this.sources.of(tenant, address);
    const id = { source: source.id, module: moduleId(address), version };
    const found = await this.memory.forceFetch(Object.values(id).join(' '), {
      context: { source, address, id },
    });
    return { ...found, isPrivate: source.isPrivate };
  }

  /** Undefined until the version is first fetched. */
  async pinnedAt(tenant: TenantId, address: ModuleAddress, version: string): Promise<Date | undefined> {
    const id = { source: (await this.sources.of(tenant, address)).id, module: moduleId(address), version };
    return (await this.deps.db.packagePin.findUnique({ where: { source_module_version: id } }))?.pinnedAt;
  }

  private async load(key: string, wanted: Wanted): Promise<SourcePackage> {
    if (wanted.source.published) return wanted.source.open().fetchPackage(wanted.address, wanted.id.version);
    // Whoever held the lock before us may have fetched it.
    const readOrFetch = async () => (await this.read(wanted.id)) ?? this.fetch(wanted);
    return (await this.read(wanted.id)) ?? this.deps.db.connections.exclusively(key, readOrFetch);
  }

  private async read(id: PinId): Promise<SourcePackage | undefined> {
    const pin = await this.deps.db.packagePin.findUnique({ where: { source_module_version: id } });
    const bytes = pin && (await this.blobs.get('packages', pin.blobDigest));
    if (!pin || !bytes) return undefined;
    return asPinned((await readArchive(bytes)).files, pin);
  }

  /** Pins the version, or puts back a pinned copy that the store has lost. */
  private async fetch({ source, address, id }: Wanted): Promise<SourcePackage> {
    const { db, settings } = this.deps;
    const signal = timeLimit(settings.buildTimeoutSeconds * 1000);
    const spelling = await this.versions.spelling(source, address);
    const {
      files,
      date,
      commit,
      omitted = [],
    } = await source.open().fetchPackage(spelling, id.version, signal);
    const digest = contentDigest(files);
    const blobDigest = await this.blobs.put('packages', packArchive(files));
    const data = [{ ...id, contentDigest: digest, blobDigest, date, commit, omitted: [...omitted] }];
    await db.packagePin.createMany({ data, skipDuplicates: true });
    const where = { source_module_version: id };
    const pin = await db.packagePin.findUniqueOrThrow({ where });
    if (pin.contentDigest !== digest) {
      // While we were stopped, another worker may have pinned it, before its tag moved.
      const pinned = await this.read(id);
      if (pinned) return pinned;
      throw new Refusal(
        'store_unavailable',
        `The pinned copy of ${id.module} ${id.version} is lost from the store, and the upstream has since changed that version. The operator must restore the store from a backup, or use another version.`,
      );
    }
    if (pin.blobDigest !== blobDigest) await db.packagePin.update({ where, data: { blobDigest } });
    return asPinned(files, pin);
  }
}
