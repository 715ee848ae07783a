import type { Audit, RangePin } from '@forkless/db';
import {
  type AllowedRanges,
  exactVersion,
  isAllowed,
  type ModuleAddress,
  moduleId,
  parseAddress,
  satisfies,
} from '@forkless/model';
import type { Dependencies, TenantId } from './dependencies';
import type { Sources } from './sources';
import type { VersionLists } from './version-lists';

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
  ) {}

  /**
   * A pin that is not allowed stays, since the policy that asks may be a draft. The call then gets a second pin,
   * for its range narrowed by an allowed one. If nothing fits both, the version is not allowed, and is not pinned.
   */
  async resolve(
    tenant: TenantId,
    address: ModuleAddress,
    constraint: string | null,
    allowed?: AllowedRanges,
  ): Promise<string> {
    if (constraint && exactVersion(constraint)) return this.versions.resolve(tenant, address, constraint);
    const { rangePin } = this.deps.db;
    const source = await this.sources.of(tenant, address);
    const id = { owner: tenant ?? PUBLIC_OWNER, source: source.id, module: moduleId(address) };
    const narrowed = (range?: string) => [constraint, range].filter(Boolean).join(', ');
    const pins = await rangePin.findMany({
      where: { ...id, constraint: { in: [narrowed(), ...(allowed ?? []).map(narrowed)] } },
      orderBy: [{ pinnedAt: 'asc' }, { constraint: 'asc' }],
    });
    const own = pins.find((pin) => pin.constraint === narrowed());
    const usable = own && [own, ...pins].find(({ version }) => isAllowed(version, allowed));
    if (usable) return usable.version;

    const version = await this.versions.select(source, address, constraint, { allowed });
    if (!isAllowed(version, allowed)) return version;
    const range = own && allowed?.find((each) => satisfies(version, each));
    const key = { ...id, constraint: narrowed(range) };
    await rangePin.createMany({ data: [{ ...key, version }], skipDuplicates: true });
    const pinned = await rangePin.findUniqueOrThrow({ where: { owner_source_module_constraint: key } });
    // A build under another policy may have pinned it first.
    return isAllowed(pinned.version, allowed) ? pinned.version : version;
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
      const to = await this.versions.select(source, address, pin.constraint || null, { anew: true, allowed });
      if (to !== pin.version && isAllowed(to, allowed)) updates.push({ pin, to });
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
