import type { Audit, RangePin } from '@forkless/db';
import {
  type AllowedRanges,
  exactVersion,
  isAllowed,
  type ModuleAddress,
  moduleId,
  noticeText,
  parseAddress,
  Refusal,
  satisfies,
} from '@forkless/model';
import type { Dependencies, TenantId } from './dependencies';
import type { Sources } from './sources';
import type { VersionLists } from './version-lists';
import type { VersionNotices } from './version-notices';

export const PUBLIC_OWNER = 'public';

export interface MovedPin {
  readonly module: string;
  readonly constraint: string;
  readonly from: string;
  readonly to: string;
}

/** A nested call's version range resolves once for each organization, and stays until an admin re-pins it. */
export class RangePins {
  constructor(
    private readonly deps: Dependencies,
    private readonly sources: Sources,
    private readonly versions: VersionLists,
    private readonly notices: VersionNotices,
  ) {}

  /** The version that a nested call gets. It is never a withdrawn one: if no other fits, that is the refusal. */
  async resolve(
    tenant: TenantId,
    address: ModuleAddress,
    constraint: string | null,
    allowed?: AllowedRanges,
  ): Promise<string> {
    const withdrawn = await this.notices.withdrawn(tenant, address);
    const version =
      constraint && exactVersion(constraint)
        ? await this.versions.resolve(tenant, address, constraint)
        : await this.pin(tenant, address, constraint, { allowed, withdrawn });
    const notice = withdrawn.get(version);
    if (notice) throw new Refusal('withdrawn', noticeText(notice));
    return version;
  }

  /**
   * A pin that is not allowed stays, since the policy that asks may be a draft, and so does a withdrawn one, which may
   * be reinstated. The call then gets a second pin, for its range narrowed by an allowed one, or without the withdrawn
   * version. If nothing fits, the version cannot be used, and is not pinned.
   */
  private async pin(
    tenant: TenantId,
    address: ModuleAddress,
    constraint: string | null,
    { allowed, withdrawn }: { allowed: AllowedRanges; withdrawn: ReadonlyMap<string, unknown> },
  ): Promise<string> {
    const isUsable = (version: string) => isAllowed(version, allowed) && !withdrawn.has(version);
    const { rangePin } = this.deps.db;
    const source = await this.sources.of(tenant, address);
    const id = { owner: tenant ?? PUBLIC_OWNER, source: source.id, module: moduleId(address) };
    const narrowed = (range?: string) => [constraint, range].filter(Boolean).join(', ');
    const pins = await rangePin.findMany({
      where: { ...id, constraint: { in: [narrowed(), ...(allowed ?? []).map(narrowed)] } },
      orderBy: [{ pinnedAt: 'asc' }, { constraint: 'asc' }],
    });
    const own = pins.find((pin) => pin.constraint === narrowed());
    const usable = own && [own, ...pins].find(({ version }) => isUsable(version));
    if (usable) return usable.version;

    const version = await this.versions.select(source, address, constraint, { allowed, withdrawn });
    if (!isUsable(version)) return version;
    const range =
      own &&
      (isAllowed(own.version, allowed)
        ? `!= ${own.version}`
        : allowed?.find((each) => satisfies(version, each)));
    const key = { ...id, constraint: narrowed(range) };
    await rangePin.createMany({ data: [{ ...key, version }], skipDuplicates: true });
    const pinned = await rangePin.findUniqueOrThrow({ where: { owner_source_module_constraint: key } });
    if (withdrawn.has(pinned.version))
      await rangePin.updateMany({
        where: { ...key, version: pinned.version },
        data: { version, pinnedAt: new Date() },
      });
    // A build under another policy may have pinned it first.
    return isUsable(pinned.version) ? pinned.version : version;
  }

  async list(organizationId: string): Promise<Omit<RangePin, 'owner' | 'source'>[]> {
    return (await this.inUse(organizationId)).map(({ owner, source, ...pin }) => pin);
  }

  /** Moves the pins of one nested module, or of all, to the newest allowed releases that their ranges admit. */
  async repin(
    organizationId: string,
    only: { module?: string; allowed?: (module: string) => AllowedRanges },
    audit: Audit<MovedPin[]>,
  ): Promise<MovedPin[]> {
    const module = only.module && moduleId(parseAddress(only.module));
    const updates: { pin: RangePin; to: string }[] = [];
    for (const pin of await this.inUse(organizationId, module)) {
      const address = parseAddress(pin.module);
      const source = await this.sources.of(organizationId, address);
      const allowed = only.allowed?.(pin.module);
      const withdrawn = await this.notices.withdrawn(organizationId, address);
      const to = await this.versions.select(source, address, pin.constraint || null, {
        anew: true,
        allowed,
        withdrawn,
      });
      if (to !== pin.version && isAllowed(to, allowed) && !withdrawn.has(to)) updates.push({ pin, to });
    }
    const moved = updates.map(({ pin, to }) => ({
      module: pin.module,
      constraint: pin.constraint,
      from: pin.version,
      to,
    }));
    if (moved.length === 0) await this.deps.db.$transaction((tx) => audit(tx, moved));
    else {
      await this.sources.change(organizationId, async (tx) => {
        for (const { pin, to } of updates) {
          const { version, pinnedAt, ...where } = pin;
          await tx.rangePin.updateMany({ where, data: { version: to, pinnedAt: new Date() } });
        }
        await audit(tx, moved);
      });
    }
    return moved;
  }

  /** Without those of a namespace that has since been given another upstream. */
  private async inUse(owner: string, module?: string): Promise<RangePin[]> {
    const pins = await this.deps.db.rangePin.findMany({
      where: { owner, module },
      orderBy: [{ module: 'asc' }, { constraint: 'asc' }],
    });
    const sources = await Promise.all(pins.map((pin) => this.sources.of(owner, parseAddress(pin.module))));
    return pins.filter((pin, index) => pin.source === sources[index]?.id);
  }
}
