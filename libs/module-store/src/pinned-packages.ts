import { contentDigest, packArchive } from '@forkless/artifact';
import type { PackagePin } from '@forkless/db';
import { Refusal, type RefusalCode } from '@forkless/model';
import type { BlobStore } from '@forkless/storage';
import { mayReachOutside, readArchive, type Sibling, type SourcePackage } from '@forkless/upstream';
import type { Dependencies } from './dependencies';

export type PinId = Pick<PackagePin, 'source' | 'module' | 'version'>;

export interface PinnedPackage extends SourcePackage {
  /** It was pinned without what lies around it, and this is why that cannot be fetched now. */
  readonly unmended?: { readonly code: RefusalCode; readonly message: string };
}

export interface Wanted {
  readonly id: PinId;
  /** What messages call it. */
  readonly label: string;
  fetch(): Promise<SourcePackage>;
}

type StoredSurroundings = { digest: string; siblings: Sibling[]; leftOut: string[] };

const storedIn = ({ surroundings }: PackagePin) => surroundings as StoredSurroundings | null;

const asPinned = (
  content: Pick<SourcePackage, 'files' | 'surroundings'>,
  pin: PackagePin,
): SourcePackage => ({
  files: content.files,
  date: pin.date.toISOString(),
  commit: pin.commit,
  omitted: pin.omitted,
  ...(pin.folder && pin.folder !== '.' && { folder: pin.folder }),
  ...(content.surroundings && { surroundings: content.surroundings }),
});

/** Packages in the store, and their records. Each is fetched once, and again only to mend its copy. */
export class PinnedPackages {
  constructor(
    private readonly deps: Dependencies,
    private readonly blobs: BlobStore,
  ) {}

  async load(key: string, wanted: Wanted): Promise<PinnedPackage> {
    const stored = await this.read(wanted.id);
    if (stored?.isWhole) return stored.package;
    return this.deps.db.connections.exclusively(key, async () => {
      // Whoever held the lock before us may have fetched it.
      const found = await this.read(wanted.id);
      if (!found) return this.fetch(wanted);
      return found.isWhole ? found.package : this.mend(wanted, found.package);
    });
  }

  private async read(id: PinId): Promise<{ package: SourcePackage; isWhole: boolean } | undefined> {
    const pin = await this.deps.db.packagePin.findUnique({ where: { source_module_version: id } });
    const files = pin && (await this.filesIn(pin.blobDigest));
    if (!pin || !files) return undefined;
    const stored = storedIn(pin);
    const around = pin.surroundingsBlob && (await this.filesIn(pin.surroundingsBlob));
    if (stored && !around) return undefined;
    const surroundings =
      stored && around ? { files: around, siblings: stored.siblings, leftOut: stored.leftOut } : undefined;
    return {
      package: asPinned({ files, surroundings }, pin),
      isWhole: pin.folder !== null || !mayReachOutside(files),
    };
  }

  private async filesIn(digest: string) {
    const bytes = await this.blobs.get('packages', digest);
    return bytes && (await readArchive(bytes)).files;
  }

  private async storeSurroundings({ folder = '.', surroundings }: SourcePackage) {
    if (!surroundings) return { folder };
    const { files, siblings, leftOut } = surroundings;
    return {
      folder,
      surroundingsBlob: await this.blobs.put('packages', packArchive(files)),
      surroundings: {
        digest: contentDigest(files),
        siblings: siblings.map((each) => ({ ...each })),
        leftOut: [...leftOut],
      },
    };
  }

  /** Pins the package, or puts back a pinned copy that the store has lost. */
  private async fetch(wanted: Wanted): Promise<PinnedPackage> {
    const { db } = this.deps;
    const { id, label } = wanted;
    const fetched = await wanted.fetch();
    const { files, date, commit, omitted = [] } = fetched;
    const digest = contentDigest(files);
    const blobDigest = await this.blobs.put('packages', packArchive(files));
    const around = await this.storeSurroundings(fetched);
    const data = [
      { ...id, contentDigest: digest, blobDigest, date, commit, omitted: [...omitted], ...around },
    ];
    await db.packagePin.createMany({ data, skipDuplicates: true });
    const where = { source_module_version: id };
    const pin = await db.packagePin.findUniqueOrThrow({ where });
    const stored = storedIn(pin);
    if (pin.contentDigest !== digest || (stored && stored.digest !== around.surroundings?.digest)) {
      // While we were stopped, another worker may have pinned it, before its tag moved.
      const pinned = await this.read(id);
      if (pinned?.isWhole) return pinned.package;
      throw new Refusal(
        'store_unavailable',
        `The pinned copy of ${label} is lost from the store, and the upstream has since changed that version. The operator must restore the store from a backup, or use another version.`,
      );
    }
    const surroundingsBlob = stored && around.surroundingsBlob;
    if (pin.blobDigest !== blobDigest || pin.surroundingsBlob !== surroundingsBlob)
      await db.packagePin.update({ where, data: { blobDigest, surroundingsBlob } });
    const pinned = asPinned(stored ? fetched : { files }, pin);
    if (pin.folder !== null || !mayReachOutside(files)) return pinned;
    return this.mend({ ...wanted, fetch: () => Promise.resolve(fetched) }, pinned);
  }

  /** Adds the surroundings to an older pin. A failure is no refusal yet: the module may turn out not to need them. */
  private async mend({ id, label, ...wanted }: Wanted, pinned: SourcePackage): Promise<PinnedPackage> {
    const unmended = (code: RefusalCode, why: string): PinnedPackage => ({
      ...pinned,
      unmended: {
        code,
        message: `${label} uses files outside its folder, which an older Forkless did not keep when it pinned that version. ${why}`,
      },
    });
    let fetched: SourcePackage;
    try {
      fetched = await wanted.fetch();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return unmended(
        error.passing ? error.code : 'invalid_package',
        `They cannot be fetched now. ${error.message}`,
      );
    }
    const isSame =
      fetched.commit === pinned.commit && contentDigest(fetched.files) === contentDigest(pinned.files);
    if (!isSame && fetched.folder !== undefined) {
      const cure = `Put its tag back${pinned.commit ? ` at ${pinned.commit}` : ''}, or release a new version and use that.`;
      return unmended('invalid_package', `The upstream has changed that version since. ${cure}`);
    }
    const data = await this.storeSurroundings(fetched);
    const pin = await this.deps.db.packagePin.update({ where: { source_module_version: id }, data });
    return asPinned({ files: pinned.files, surroundings: fetched.surroundings }, pin);
  }
}
