import type { Prisma, Upstream as UpstreamRow } from '@forkless/db';
import type { Vault } from '@forkless/keys';
import { type ModuleAddress, moduleId } from '@forkless/model';
import { openTenantUpstream, openUpstream } from '@forkless/upstream';
import { LRUCache } from 'lru-cache';
import type { Dependencies, TenantId } from './dependencies';
import type { PublishedSources } from './published-sources';
import type { Source } from './source';

export const DEFAULT_SOURCE = 'default';
/** How long a process may go on without seeing another's change to upstreams or pins. */
const FRESH_MS = 1000;

interface TenantSources {
  readonly generation: number;
  readonly byNamespace: ReadonlyMap<string, Source>;
  readonly byModule?: ReadonlyMap<string, Source>;
}

/** `generation` leaves no stored build of the organization in use. `publications` leaves them all. */
type Raise = (count: 'generation' | 'publications') => Promise<unknown>;

export const credentialOwner = (organizationId: string, namespace: string): string =>
  `upstream ${organizationId} ${namespace}`;

export class Sources {
  private readonly tenants = new LRUCache<string, TenantSources>({
    max: 10_000,
    ttl: FRESH_MS,
    ignoreFetchAbort: true,
    fetchMethod: (organizationId) => this.read(organizationId),
  });
  private readonly shared: Source;

  constructor(
    private readonly deps: Dependencies,
    private readonly vault: Vault,
    private readonly published: PublishedSources,
  ) {
    const upstream = openUpstream(deps.settings);
    this.shared = { id: DEFAULT_SOURCE, revision: 0, isPrivate: false, open: () => upstream };
  }

  async of(tenant: TenantId, address: ModuleAddress): Promise<Source> {
    if (!tenant) return this.shared;
    const { byModule, byNamespace } = await this.tenants.forceFetch(tenant);
    return (
      byModule?.get(moduleId(address)) ?? byNamespace.get(address.namespace.toLowerCase()) ?? this.shared
    );
  }

  /** What would serve the address if the organization had not published to it. */
  async upstreamOf(organizationId: string, { namespace }: ModuleAddress): Promise<Source> {
    return (
      (await this.tenants.forceFetch(organizationId)).byNamespace.get(namespace.toLowerCase()) ?? this.shared
    );
  }

  async generation(tenant: TenantId): Promise<number> {
    return tenant ? (await this.tenants.forceFetch(tenant)).generation : 0;
  }

  /** Runs a change after which the organization's stored builds no longer answer. */
  change<T>(organizationId: string, work: (tx: Prisma.TransactionClient) => Promise<T>): Promise<T> {
    return this.inOrder(organizationId, async (tx, raise) => {
      await raise('generation');
      return work(tx);
    });
  }

  /** Runs a change that raises the counts which it finds it must. One organization's changes run one at a time. */
  async inOrder<T>(
    organizationId: string,
    work: (tx: Prisma.TransactionClient, raise: Raise) => Promise<T>,
  ): Promise<T> {
    const result = await this.deps.db.$transaction(async (tx) => {
      const where = { organizationId };
      // For its row lock.
      await tx.sourceGeneration.upsert({
        where,
        create: { organizationId, generation: 0 },
        update: { generation: { increment: 0 } },
      });
      return work(tx, (count) => tx.sourceGeneration.update({ where, data: { [count]: { increment: 1 } } }));
    });
    this.forget(organizationId);
    return result;
  }

  forget(tenant: TenantId): void {
    if (tenant) this.tenants.delete(tenant);
  }

  private async read(organizationId: string): Promise<TenantSources> {
    const { db } = this.deps;
    const counter = await db.sourceGeneration.findUnique({ where: { organizationId } });
    const rows = counter?.generation ? await db.upstream.findMany({ where: { organizationId } }) : [];
    return {
      generation: counter?.generation ?? 0,
      byNamespace: new Map(rows.map((row) => [row.namespace, this.toSource(row)])),
      byModule: counter?.publications
        ? await this.published.of(organizationId, counter.publications)
        : undefined,
    };
  }

  private toSource({ id, organizationId, namespace, url, credential, updatedAt }: UpstreamRow): Source {
    const open = () => {
      const secret = credential
        ? this.vault.open(credential, credentialOwner(organizationId, namespace))
        : undefined;
      return openTenantUpstream(url, secret, this.deps.settings);
    };
    return { id, revision: updatedAt.getTime(), isPrivate: true, open };
  }
}
