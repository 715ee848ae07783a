import type { Audit, RangePin } from '@forkless/db';
import { exactVersion, type ModuleAddress, moduleId, parseAddress } from '@forkless/model';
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

  async resolve(tenant: TenantId, address: ModuleAddress, constraint: string | null): Promise<string> {
    if (constraint && exactVersion(constraint)) return this.versions.resolve(tenant, address, constraint);
    const { rangePin } = this.deps.db;
    const source = await this.sources.of(tenant, address);
    const id = {
      owner: tenant ?? PUBLIC_OWNER,
      source: source.id,
      module: moduleId(address),
      constraint: constraint ?? '',
    };
    const where = { owner_source_module_constraint: id };
    const pin = await rangePin.findUnique({ where });
    if (pin) return pin.version;
    const version = await this.versions.select(source, address, constraint);
    await rangePin.createMany({ data: [{ ...id, version }], skipDuplicates: true });
    return (await rangePin.findUniqueOrThrow({ where })).version;
  }

  async list(organizationId: string): Promise<Omit<RangePin, 'owner' | 'source'>[]> {
    return (await this.inUse(organizationId)).map(({ owner, source, ...pin }) => pin);
  }

  /** Moves the pins of one nested module, or of all, to the newest releases that their ranges admit. */
  async repin(
    organizationId: string,
    only: { module?: string },
    audit: Audit<MovedPin[]>,
  ): Promise<MovedPin[]> {
    const module = only.module && moduleId(parseAddress(only.module));
    const updates: { pin: RangePin; to: string }[] = [];
    for (const pin of await this.inUse(organizationId, module)) {
      const address = parseAddress(pin.module);
      const source = await this.sources.of(organizationId, address);
      const to = await this.versions.select(source, address, pin.constraint || null, true);
      if (to !== pin.version) updates.push({ pin, to });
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
