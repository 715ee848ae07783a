import { Vault } from '@forkless/keys';
import { type Located, locateSource } from '@forkless/module-source';
import { type BlobStore, openBlobStore } from '@forkless/storage';
import type { Upstream } from '@forkless/upstream';
import type { Dependencies, TenantId } from './dependencies';
import { PackagePins } from './package-pins';
import { PrivateUpstreams } from './private-upstreams';
import { blobLock, PublishedModules } from './published-modules';
import { PublishedSources } from './published-sources';
import { PUBLIC_OWNER, RangePins } from './range-pins';
import { SourceHosts } from './source-hosts';
import { SourcePins } from './source-pins';
import { DEFAULT_SOURCE, Sources } from './sources';
import { VersionLists } from './version-lists';
import { VersionNotices } from './version-notices';

/** The upstream and published modules that builds read. One for each process. */
export class ModuleStore {
  readonly blobs: BlobStore;
  readonly versions: VersionLists;
  readonly packages: PackagePins;
  readonly ranges: RangePins;
  readonly upstreams: PrivateUpstreams;
  readonly sourceHosts: SourceHosts;
  readonly sourcePins: SourcePins;
  readonly published: PublishedModules;
  readonly notices: VersionNotices;
  private readonly sources: Sources;

  constructor(private readonly deps: Dependencies) {
    const vault = new Vault(deps.settings);
    this.blobs = openBlobStore(deps.settings);
    this.sources = new Sources(deps, vault, new PublishedSources(deps, this.blobs));
    this.versions = new VersionLists(deps, this.sources);
    this.packages = new PackagePins(deps, this.sources, this.versions, this.blobs);
    this.notices = new VersionNotices(deps, this.sources);
    this.ranges = new RangePins(deps, this.sources, this.versions, this.notices);
    this.published = new PublishedModules(deps, this.sources, this.versions, this.blobs);
    this.upstreams = new PrivateUpstreams(deps, this.sources, vault);
    this.sourceHosts = new SourceHosts(deps, this.sources, vault);
    this.sourcePins = new SourcePins(deps, this.sources, this.sourceHosts, this.packages);
  }

  /** Rises when the tenant's upstreams, source hosts, pins, withdrawals or shadowing change. While it stays, so do its builds. */
  revision(tenant: TenantId): Promise<number> {
    return this.sources.generation(tenant);
  }

  /** What the tenant's builds read, for code that takes any upstream. */
  asUpstream(tenant: TenantId): Upstream {
    return {
      listVersions: async (address) => ({ address, versions: await this.versions.list(tenant, address) }),
      fetchPackage: (address, version) => this.packages.get(tenant, address, version),
    };
  }

  /** The module that a git or archive source names, among an organization's or the public's. */
  async locate(
    organization: { id: string; slug: string } | null,
    source: string,
    provider: string,
  ): Promise<Located | undefined> {
    const rows = organization ? await this.upstreams.list(organization.id) : [];
    const found = locateSource(source, provider, {
      own: new Map(rows.map(({ namespace, url }) => [namespace, url])),
      shared: this.deps.settings.upstream,
      anyNamespace: organization?.slug,
    });
    const isPublished = found && (await this.sources.of(organization?.id ?? null, found.address)).published;
    return isPublished ? { ...found, isElsewhere: true } : found;
  }

  /** Makes the next look-up see what other processes have changed. */
  refresh(tenant: TenantId): void {
    this.sources.forget(tenant);
  }

  /** Deletes what was kept for upstreams, source pins and organizations that are gone, and the public's old range pins. */
  async deleteOrphans(publicPinsBefore: Date): Promise<void> {
    const { db } = this.deps;
    const isOrphan = `source <> '${DEFAULT_SOURCE}' AND source NOT IN (SELECT id::text FROM "Upstream" UNION ALL SELECT id::text FROM "SourcePin")`;
    await db.pool.query(`
      DELETE FROM "VersionList" WHERE ${isOrphan};
      DELETE FROM "RangePin" WHERE owner <> '${PUBLIC_OWNER}' AND owner NOT IN (SELECT id::text FROM "Organization");
      DELETE FROM "SourceGeneration" WHERE "organizationId" NOT IN (SELECT id FROM "Organization")`);
    await db.rangePin.deleteMany({ where: { owner: PUBLIC_OWNER, pinnedAt: { lt: publicPinsBefore } } });
    const { rows } = await db.pool.query<{
      source: string;
      blobDigest: string;
      surroundingsBlob: string | null;
    }>(`SELECT DISTINCT source, "blobDigest", "surroundingsBlob" FROM "PackagePin" WHERE ${isOrphan}`);
    for (const row of rows) {
      for (const digest of [row.blobDigest, row.surroundingsBlob ?? []].flat())
        await this.deleteBlob(digest, row.source);
      await db.packagePin.deleteMany({ where: row });
    }
  }

  /** Unless anything but the pins of `source` has it too. */
  private deleteBlob(blobDigest: string, source: string): Promise<void> {
    const { db } = this.deps;
    const holders = { OR: [{ blobDigest }, { surroundingsBlob: blobDigest }], source: { not: source } };
    return db.connections.exclusively(blobLock(blobDigest), async () => {
      const isShared =
        (await db.packagePin.findFirst({ where: holders })) ??
        (await db.publishedVersion.findFirst({ where: { blobDigest } }));
      if (!isShared) await this.blobs.delete('packages', blobDigest);
    });
  }
}
