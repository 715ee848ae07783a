import type { Audit } from '@forkless/db';
import { type ModuleAddress, moduleId, Refusal, type VersionNotice } from '@forkless/model';
import type { Dependencies, TenantId } from './dependencies';
import type { Sources } from './sources';

/** They are part of an organization's policy, which each API holds in memory. */
const MAX_NOTICES = 2000;

/** Deprecated and withdrawn versions. Stored builds may hold a version, so none outlasts a withdrawal or its end. */
export class VersionNotices {
  constructor(
    private readonly deps: Dependencies,
    private readonly sources: Sources,
  ) {}

  /** By version. */
  async withdrawn(tenant: TenantId, address: ModuleAddress): Promise<ReadonlyMap<string, VersionNotice>> {
    if (!tenant || (await this.sources.generation(tenant)) === 0) return new Map();
    const where = { organizationId: tenant, module: moduleId(address), status: 'withdrawn' } as const;
    return new Map((await this.deps.db.versionNotice.findMany({ where })).map((row) => [row.version, row]));
  }

  /** Replaces the version's notice, or with null removes it. `audit` gets the one before, unless nothing changes. */
  set(
    id: { organizationId: string; module: string; version: string },
    next: (Pick<VersionNotice, 'status' | 'reason'> & { author: string }) | null,
    audit: Audit<VersionNotice | null>,
  ): Promise<void> {
    const { organizationId } = id;
    const where = { organizationId_module_version: id };
    return this.sources.inOrder(organizationId, async (tx, raise) => {
      const before = await tx.versionNotice.findUnique({ where });
      if (before?.status === next?.status && before?.reason === next?.reason) return;
      if (!before && (await tx.versionNotice.count({ where: { organizationId } })) >= MAX_NOTICES) {
        throw new Refusal(
          'limit_exceeded',
          `An organization is limited to ${MAX_NOTICES} deprecated or withdrawn versions. Reinstate some, and rule out old versions with the Baseline's allowed modules.`,
        );
      }
      if (next) await tx.versionNotice.upsert({ where, create: { ...id, ...next }, update: next });
      else await tx.versionNotice.delete({ where });
      if ((before?.status === 'withdrawn') !== (next?.status === 'withdrawn')) await raise('generation');
      await audit(tx, before);
    });
  }
}
