import type { ModuleView } from '@forkless/contracts';
import { Database } from '@forkless/db';
import { moduleId, Refusal, sortVersions } from '@forkless/model';
import { allowedVersions, whyHidden } from '@forkless/policy';
import { Injectable } from '@nestjs/common';
import type { Principal } from '../core';
import { PolicyStore } from '../policy/policy.store';
import { OfferedVersions } from '../protocol/offered-versions';
import { addressIn, type ModulePath } from './module-path';

const byVersion = <Row extends { version: string }>(rows: readonly Row[] = []) =>
  new Map(rows.map((row) => [row.version, row]));

/** How each of a module's versions stands in one organization. */
@Injectable()
export class ModuleStandings {
  constructor(
    private readonly db: Database,
    private readonly policies: PolicyStore,
    private readonly versions: OfferedVersions,
  ) {}

  async get({ organization }: Principal<'organization'>, path: ModulePath): Promise<ModuleView> {
    const address = addressIn(path);
    const id = { organizationId: organization.id, module: moduleId(address) };
    const policy = await this.policies.current(organization);
    const own = await this.db.publishedModule.findUnique({
      where: { organizationId_module: id },
      include: { versions: { select: { version: true, publishedBy: true, publishedAt: true } } },
    });
    const notices = byVersion(await this.db.versionNotice.findMany({ where: id }));
    const uses = await this.db.moduleUse.groupBy({ by: ['version'], where: id });
    const remembered = [...notices.keys(), ...uses.map(({ version }) => version)];
    const offer = await this.versions
      .offer({ organizationId: organization.id, policy, address })
      .catch((error: unknown) => {
        // Its page is where an admin takes the address back, or reinstates a version.
        const isGone =
          error instanceof Refusal && (own !== null || (!error.passing && remembered.length > 0));
        if (isGone) return undefined;
        throw error;
      });

    const listed = new Set(offer?.upstreamList);
    const allowed = new Set(allowedVersions(policy.baseline, id.module, offer?.upstreamList ?? []));
    const published = byVersion(own?.served ? own.versions : []);
    const notAllowed = whyHidden(policy.baseline, id.module);
    const notListed = own?.served
      ? "It is the upstream's, and the published module hides it."
      : 'The upstream does not list it.';
    const { latest } = offer ?? {};
    return {
      module: id.module,
      published: own && { served: own.served, shadows: own.shadows },
      latest: latest && allowed.has(latest) && offer?.usable.includes(latest) ? latest : null,
      versions: sortVersions([...listed, ...remembered]).map((version) => {
        const [publication, notice] = [published.get(version), notices.get(version)];
        return {
          version,
          published: publication
            ? { by: publication.publishedBy, at: publication.publishedAt.toISOString() }
            : null,
          notice: notice
            ? {
                status: notice.status,
                reason: notice.reason,
                by: notice.author,
                at: notice.updatedAt.toISOString(),
              }
            : null,
          hidden: allowed.has(version) ? null : listed.has(version) ? notAllowed : notListed,
        };
      }),
    };
  }
}
