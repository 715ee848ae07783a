import { setTimeout } from 'node:timers/promises';
import {
  type AllowedRanges,
  type ModuleAddress,
  moduleId,
  namedVersion,
  newestAllowed,
  newestMatching,
  parseAddress,
  Refusal,
  shown,
  sortVersions,
  spelled,
  unknownVersion,
} from '@forkless/model';
import { timeLimit } from '@forkless/upstream';
import { LRUCache } from 'lru-cache';
import type { Dependencies, TenantId } from './dependencies';
import type { Source } from './source';
import type { Sources } from './sources';

// Clients give up after 10 s.
const LIST_TIME_LIMIT_MS = 8000;
const PATIENCE_WITH_A_COPY_MS = 2000;
const RETRY_AFTER_FAULT_MS = 10_000;
// A value is larger than `maxEntrySize`, so it is dropped as soon as it arrives.
const IN_FLIGHT = { max: 10_000, maxEntrySize: 1, sizeCalculation: () => 2, ignoreFetchAbort: true };

// Plain SQL, with the versions as one text: Prisma handles each item of an array, which for a long list stalls everyone.
const READ_LIST = `SELECT spelling, array_to_string(versions, ' ') AS versions, "fetchedAt"
  FROM "VersionList" WHERE source = $1 AND module = $2`;
const WRITE_LIST = `INSERT INTO "VersionList" (source, module, spelling, versions, "fetchedAt")
  VALUES ($1, $2, $3, string_to_array($4, ' '), $5)
  ON CONFLICT (source, module) DO UPDATE SET spelling = $3, versions = excluded.versions, "fetchedAt" = $5`;

interface Row {
  readonly spelling: string;
  readonly versions: string | null;
  readonly fetchedAt: Date;
}

interface Known {
  /** In the upstream's spelling. */
  readonly address: ModuleAddress;
  readonly versions: readonly string[];
  readonly fetchedAt: number;
  /** When renewing it last failed. */
  readonly failedAt?: number;
}

interface Question {
  readonly source: Source;
  readonly address: ModuleAddress;
  readonly known?: Known;
}

interface Choice {
  readonly anew?: boolean;
  readonly allowed?: AllowedRanges;
  /** By version. */
  readonly withdrawn?: ReadonlyMap<string, unknown>;
}

/** A published module's list is always current. */
const asPublished = (versions: readonly string[], address: ModuleAddress): Known => ({
  address,
  versions,
  fetchedAt: Infinity,
});

const keyOf = (source: Source, address: ModuleAddress) =>
  `${source.id} ${source.revision} ${moduleId(address)}`;

/** Each module's versions: from memory, then Postgres, then the upstream; and stale while the upstream is down. */
export class VersionLists {
  private readonly memory = new LRUCache<string, Known>({
    maxSize: 500_000,
    sizeCalculation: ({ versions }) => versions.length + 10,
  });
  // These two keep no answer: they let simultaneous callers share one query, and one request to the upstream.
  private readonly loads = new LRUCache<string, { known?: Known }, Question>({
    ...IN_FLIGHT,
    fetchMethod: async (_key, _stale, { context }) => ({ known: await this.readStored(context) }),
  });
  private readonly renewals = new LRUCache<string, Known, Question>({
    ...IN_FLIGHT,
    fetchMethod: (_key, _stale, { context }) => this.askUpstream(context),
  });

  constructor(
    private readonly deps: Dependencies,
    private readonly sources: Sources,
  ) {}

  /** Newest first. A pinned version stays listed after the upstream withdraws it. */
  async list(tenant: TenantId, address: ModuleAddress): Promise<readonly string[]> {
    return (await this.current(await this.sources.of(tenant, address), address)).versions;
  }

  /** The one release that `wanted` names, or the latest stable one. */
  async resolve(tenant: TenantId, address: ModuleAddress, wanted?: string): Promise<string> {
    const source = await this.sources.of(tenant, address);
    if (wanted === undefined) return this.select(source, address, null);
    const version = namedVersion(wanted);
    if (!version) {
      throw new Refusal(
        'invalid_request',
        `${shown(wanted)} is not one exact version, such as 1.2.3. For a range, use the registry form of the source with a version argument.`,
      );
    }
    const known = this.memory.get(keyOf(source, address)) ?? (await this.load(source, address));
    if (known?.versions.includes(version)) return version;
    // It may have been released a moment ago.
    const { versions } = await this.renew(source, address, known);
    if (!versions.includes(version)) throw unknownVersion(moduleId(address), version, versions);
    return version;
  }

  /** Empty for a module that the source never had. It throws if the source cannot be asked, and nothing is known. */
  async everListed(source: Source, address: ModuleAddress): Promise<readonly string[]> {
    const known = await this.load(source, address);
    if (known?.versions.length) return known.versions;
    try {
      return (await this.renew(source, address, known)).versions;
    } catch (error) {
      if (error instanceof Refusal && error.code === 'unknown_module') return [];
      throw error;
    }
  }

  /**
   * The newest release that a constraint admits: one that is allowed and not withdrawn, if there is any. `anew` insists
   * on hearing from the upstream.
   */
  async select(
    source: Source,
    address: ModuleAddress,
    constraint: string | null,
    { anew = false, allowed, withdrawn }: Choice = {},
  ): Promise<string> {
    const newestUsable = (versions: readonly string[]) =>
      newestAllowed(
        withdrawn?.size ? versions.filter((version) => !withdrawn.has(version)) : versions,
        constraint,
        allowed,
      );
    const known = anew ? await this.load(source, address) : await this.current(source, address);
    const cached = known && !anew ? newestUsable(known.versions) : undefined;
    if (cached) return cached;
    const { versions } = await this.renew(source, address, known);
    const version =
      newestUsable(versions) ??
      newestAllowed(versions, constraint, allowed) ??
      newestMatching(versions, constraint);
    if (!version) throw unknownVersion(moduleId(address), constraint, versions);
    return version;
  }

  /** The address by which the upstream knows a module. */
  async spelling(source: Source, address: ModuleAddress): Promise<ModuleAddress> {
    const known = this.memory.get(keyOf(source, address)) ?? (await this.load(source, address));
    return (known ?? (await this.renew(source, address, known))).address;
  }

  private isFresh({ fetchedAt, failedAt }: Known): boolean {
    const ttlMs = this.deps.settings.versionsTtlSeconds * 1000;
    const now = Date.now();
    return now - fetchedAt < ttlMs || now - (failedAt ?? 0) < Math.min(ttlMs, RETRY_AFTER_FAULT_MS);
  }

  private async current(source: Source, address: ModuleAddress): Promise<Known> {
    const remembered = this.memory.get(keyOf(source, address));
    if (remembered && this.isFresh(remembered)) return remembered;
    const known = await this.load(source, address);
    if (!known) return this.renew(source, address, known);
    if (this.isFresh(known)) return known;
    const renewed = this.renew(source, address, known).catch(() => known);
    return Promise.race([renewed, setTimeout(PATIENCE_WITH_A_COPY_MS, known, { ref: false })]);
  }

  private async load(source: Source, address: ModuleAddress): Promise<Known | undefined> {
    if (source.published) return asPublished(source.published, address);
    return (await this.loads.forceFetch(keyOf(source, address), { context: { source, address } })).known;
  }

  private async readStored({ source, address }: Question): Promise<Known | undefined> {
    const [row] = (await this.deps.db.pool.query<Row>(READ_LIST, [source.id, moduleId(address)])).rows;
    if (!row) return undefined;
    const known = {
      address: parseAddress(row.spelling),
      versions: row.versions ? row.versions.split(' ') : [],
      fetchedAt: row.fetchedAt.getTime(),
    };
    this.memory.set(keyOf(source, address), known);
    return known;
  }

  private async renew(source: Source, address: ModuleAddress, known: Known | undefined): Promise<Known> {
    if (source.published) return asPublished(source.published, address);
    const asked = known?.address ?? address;
    return this.renewals.forceFetch(`${keyOf(source, address)} ${spelled(asked)}`, {
      context: { source, address: asked, known },
    });
  }

  private async askUpstream({ source, address, known }: Question): Promise<Known> {
    const key = keyOf(source, address);
    try {
      const renewed = await this.fetch(source, address);
      this.memory.set(key, renewed);
      return renewed;
    } catch (error) {
      if (known && error instanceof Refusal) {
        this.deps.logger.warn(
          { module: moduleId(address), reason: error.message },
          'Could not renew a version list',
        );
        this.memory.set(key, { ...known, failedAt: Date.now() });
      }
      throw error;
    }
  }

  private async fetch(source: Source, asked: ModuleAddress): Promise<Known> {
    const { db } = this.deps;
    const releases = await source.open().listVersions(asked, timeLimit(LIST_TIME_LIMIT_MS));
    const id = { source: source.id, module: moduleId(asked) };
    const pins = await db.packagePin.findMany({ where: id, select: { version: true } });
    const pinned = new Set(pins.map(({ version }) => version));
    for (const version of releases.versions) pinned.delete(version);
    // The upstream's are in order already.
    const versions = pinned.size > 0 ? sortVersions([...releases.versions, ...pinned]) : releases.versions;
    const fetchedAt = new Date();
    await db.pool.query(WRITE_LIST, [
      id.source,
      id.module,
      spelled(releases.address),
      versions.join(' '),
      fetchedAt,
    ]);
    return { address: releases.address, versions, fetchedAt: fetchedAt.getTime() };
  }
}
