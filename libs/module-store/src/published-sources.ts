import { moduleId, Refusal, sortVersions, unknownVersion } from '@forkless/model';
import type { BlobStore } from '@forkless/storage';
import { readArchive, type Upstream } from '@forkless/upstream';
import { LRUCache } from 'lru-cache';
import type { Dependencies } from './dependencies';
import type { Source } from './source';

const READ_MODULES = `
  SELECT m.id, m.module, string_agg(v.version, ' ') AS versions
  FROM "PublishedModule" m JOIN "PublishedVersion" v ON v."moduleId" = m.id
  WHERE m."organizationId" = $1 AND m.served GROUP BY m.id`;

interface Row {
  readonly id: string;
  readonly module: string;
  readonly versions: string;
}

interface Known {
  readonly publications: number;
  readonly byModule: ReadonlyMap<string, Source>;
}

/** Each published module as a source of its own. They are read again only when the organization's count has risen. */
export class PublishedSources {
  private readonly known = new LRUCache<string, Known>({
    maxSize: 500_000,
    sizeCalculation: ({ byModule }) =>
      [...byModule.values()].reduce((sum, { published = [] }) => sum + published.length + 10, 1),
  });

  constructor(
    private readonly deps: Dependencies,
    private readonly blobs: BlobStore,
  ) {}

  async of(organizationId: string, publications: number): Promise<Known['byModule']> {
    const known = this.known.get(organizationId);
    if (known?.publications === publications) return known.byModule;
    const { rows } = await this.deps.db.pool.query<Row>(READ_MODULES, [organizationId]);
    const byModule = new Map(rows.map((row) => [row.module, this.toSource(row)]));
    this.known.set(organizationId, { publications, byModule });
    return byModule;
  }

  private toSource({ id, versions }: Row): Source {
    const published = sortVersions(versions.split(' '));
    const upstream: Upstream = {
      listVersions: async (address) => ({ address, versions: published }),
      fetchPackage: async (address, version) => {
        const module = moduleId(address);
        const where = { moduleId_version: { moduleId: id, version } };
        const row = await this.deps.db.publishedVersion.findUnique({ where });
        if (!row) throw unknownVersion(module, version, published);
        const bytes = await this.blobs.get('packages', row.blobDigest);
        if (!bytes) {
          throw new Refusal(
            'store_unavailable',
            `The published package of ${module} ${version} is lost from the store, and there is no upstream to fetch it from. Publish the same files as that version again, or have the operator restore the store from a backup.`,
          );
        }
        return { files: (await readArchive(bytes)).files, date: row.publishedAt.toISOString(), commit: null };
      },
    };
    return { id, revision: 0, isPrivate: true, published, open: () => upstream };
  }
}
