import { raiseRevision } from '@forkless/accounts';
import { Database, type Prisma } from '@forkless/db';
import { ModuleStore } from '@forkless/module-store';
import type { OrganizationPolicy } from '@forkless/policy';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { instanceCatalog } from './instance-catalog';
import { assertFits, sizeOf } from './limits';
import { type PolicyView, readPolicy, type Tenant } from './read-policy';

/** Shorter than a client takes to start, so that no `init` after an Enforce lists versions by the old Baseline. */
const RECENT_MS = 100;
const CACHE_CHARACTERS = 64 * 2 ** 20;
/** A view's share of what is not counted: its maps, and the frameworks. */
const VIEW_OVERHEAD = 32 * 2 ** 10;

const NOTICE_CHARACTERS = 700;

const READ_REVISION = {
  name: 'read-policy-revision',
  text: 'SELECT revision FROM "Baseline" WHERE "organizationId" = $1',
};

/**
 * Every change that bears on downloads raises the organization's revision in its own transaction. So a cached
 * view is known to be current by one number, on any process.
 */
@Injectable()
export class PolicyStore {
  private readonly views = new LRUCache<string, PolicyView>({
    maxSize: CACHE_CHARACTERS,
    sizeCalculation: (view) =>
      VIEW_OVERHEAD +
      sizeOf(view) +
      [...view.notices.values()].reduce((sum, { size }) => sum + size * NOTICE_CHARACTERS, 0),
  });
  private readonly checks = new LRUCache<string, PolicyView, Tenant>({
    max: 10_000,
    ttl: RECENT_MS,
    ttlAutopurge: true,
    ttlResolution: 0,
    ignoreFetchAbort: true,
    fetchMethod: (_id, _stale, { context }) => this.current(context),
  });
  // It only lets simultaneous callers share one read: a view counts as too large, and is dropped on arrival.
  private readonly loads = new LRUCache<string, PolicyView, Tenant>({
    max: 10_000,
    maxEntrySize: 1,
    sizeCalculation: () => 2,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => this.load(context),
  });

  constructor(
    private readonly db: Database,
    private readonly modules: ModuleStore,
  ) {}

  /** Holds every change that was committed before the call. */
  async current(tenant: Tenant): Promise<PolicyView> {
    const { rows } = await this.db.pool.query<{ revision: number }>(READ_REVISION, [tenant.id]);
    const revision = rows[0]?.revision ?? 0;
    const view = this.views.get(tenant.id);
    if (view?.revision === revision && Date.now() < view.validUntil) return view;
    return this.loads.forceFetch(`${tenant.id} ${revision}`, { context: tenant });
  }

  /** From memory, and at most a moment behind another process. A download must still check its revision. */
  recent(tenant: Tenant): Promise<PolicyView> {
    return this.checks.forceFetch(tenant.id, { context: tenant });
  }

  /** After a change that raised the revision without `change`, so that this process sees it at once. */
  forget(tenant: Tenant): void {
    this.checks.delete(tenant.id);
  }

  /** The policy of someone without an organization. */
  async anonymous(): Promise<OrganizationPolicy> {
    const library = { ...(await instanceCatalog(this.db)), ownRules: new Map() };
    return { slug: null, library, baseline: null, rulesets: new Map(), waivers: [] };
  }

  /** Runs a change with the policy as it stands. One organization's changes run one at a time. */
  async change<T>(
    tenant: Tenant,
    work: (tx: Prisma.TransactionClient, view: PolicyView) => Promise<T>,
  ): Promise<T> {
    const result = await this.db.$transaction(async (tx) => {
      await raiseRevision(tx, tenant.id);
      const before = await readPolicy(tx, tenant);
      const done = await work(tx, before);
      assertFits(before, await readPolicy(tx, tenant));
      return done;
    });
    this.checks.delete(tenant.id);
    return result;
  }

  /** For what all organizations share: the framework hosts. */
  async changeForAll<T>(work: (tx: Prisma.TransactionClient) => Promise<T>): Promise<T> {
    const result = await this.db.$transaction(async (tx) => {
      await tx.$executeRaw`
        INSERT INTO "Baseline" (id, "organizationId", revision)
        SELECT gen_random_uuid(), id, 1 FROM "Organization" ORDER BY id
        ON CONFLICT ("organizationId") DO UPDATE SET revision = "Baseline".revision + 1`;
      return work(tx);
    });
    this.checks.clear();
    return result;
  }

  private async load(tenant: Tenant): Promise<PolicyView> {
    const view = await this.db.$transaction((tx) => readPolicy(tx, tenant), {
      isolationLevel: 'RepeatableRead',
    });
    // A re-pin, a publication and a withdrawal raise the revision too.
    this.modules.refresh(tenant.id);
    this.views.set(tenant.id, view);
    if ((this.checks.peek(tenant.id)?.revision ?? Infinity) < view.revision) this.forget(tenant);
    return view;
  }
}
