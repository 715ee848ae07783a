import type { Prisma, Upstream as UpstreamRow } from '@forkless/db';
import type { Vault } from '@forkless/keys';
import type { ModuleAddress } from '@forkless/model';
import { openTenantUpstream, openUpstream, type Upstream } from '@forkless/upstream';
import { LRUCache } from 'lru-cache';
import type { Dependencies, TenantId } from './dependencies';

export const DEFAULT_SOURCE = 'default';
/** How long a process may go on without seeing another's change to upstreams or pins. */
const FRESH_MS = 1000;

/** Where a tenant's module comes from. Everything cached is kept under `id`, which keeps tenants apart. */
export interface Source {
  readonly id: string;
  /** Changes when the source is edited. */
  readonly revision: number;
  readonly isPrivate: boolean;
  open(): Upstream;
}

interface TenantSources {
  readonly generation: number;
  readonly byNamespace: ReadonlyMap<string, Source>;
}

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
  ) {
    const upstream = openUpstream(deps.settings);
    this.shared = { id: DEFAULT_SOURCE, revision: 0, isPrivate: false, open: () => upstream };
  }

  async of(tenant: TenantId, { namespace }: ModuleAddress): Promise<Source> {
    return (
      (tenant && (await this.tenants.forceFetch(tenant)).byNamespace.get(namespace.toLowerCase())) ||
      this.shared
    );
  }

  async generation(tenant: TenantId): Promise<number> {
    return tenant ? (await this.tenants.forceFetch(tenant)).generation : 0;
  }

  /** Runs a change after which the organization's stored builds no longer answer. */
  async change<T>(organizationId: string, work: (tx: Prisma.TransactionClient) => Promise<T>): Promise<T> {
    const result = await this.deps.db.$transaction(async (tx) => {
      // First, since its row lock also puts the organization's changes in order.
      await tx.sourceGeneration.upsert({
        where: { organizationId },
        create: { organizationId, generation: 1 },
        update: { generation: { increment: 1 } },
      });
      return work(tx);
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
    const rows = counter ? await db.upstream.findMany({ where: { organizationId } }) : [];
    return {
      generation: counter?.generation ?? 0,
      byNamespace: new Map(rows.map((row) => [row.namespace, this.toSource(row)])),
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
