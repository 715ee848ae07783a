import { Builds } from '@forkless/builds';
import { Database } from '@forkless/db';
import { type ImpactItem, parseAddress, Refusal } from '@forkless/model';
import { callerRequest, type OrganizationPolicy, parseParameters, resolvePolicy } from '@forkless/policy';
import type { Settings } from '@forkless/settings';
import { Inject, Injectable } from '@nestjs/common';
import { SETTINGS } from '../core';
import { buildSpec } from '../policy/build-spec';
import type { Tenant } from '../policy/read-policy';

export const MAX_SUBJECTS = 300;
const WINDOW_DAYS = 90;

/** One way in which the organization downloads one module version. */
export type Subject = Pick<ImpactItem, 'module' | 'version' | 'host' | 'request' | 'downloads'>;

/** A subject's build under some policy, or why policy refuses it. */
export type Attempt = { readonly buildId: string } | { readonly refusal: string };

@Injectable()
export class SubjectBuilds {
  constructor(
    private readonly db: Database,
    private readonly builds: Builds,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** The most downloaded first. One more than `MAX_SUBJECTS` shows that there are others. */
  downloaded({ id }: Tenant): Promise<Subject[]> {
    return this.db.$queryRaw<Subject[]>`
      SELECT module, version, host, request, count(*)::int AS downloads FROM "Download"
      WHERE "organizationId" = ${id}::uuid AND outcome = 'served'
        AND "createdAt" > now() - make_interval(days => ${WINDOW_DAYS}::int)
      GROUP BY module, version, host, request
      ORDER BY downloads DESC, module, version, host, request LIMIT ${MAX_SUBJECTS + 1}`;
  }

  /** Queues, behind downloads and previews, the build that the subject's next download would get. */
  async start(tenant: Tenant, organization: OrganizationPolicy, subject: Subject): Promise<Attempt> {
    const { module, version, host: label } = subject;
    try {
      const request = callerRequest(
        module,
        version,
        parseParameters(new URLSearchParams(subject.request), null),
      );
      const policy = resolvePolicy({ organization, label, request, now: new Date(), purpose: 'download' });
      const spec = { module: parseAddress(module), version, organization: tenant, label, policy };
      return { buildId: (await this.builds.start(buildSpec(this.settings, spec), 'impact')).id };
    } catch (error) {
      if (error instanceof Refusal && !error.passing) return { refusal: error.message };
      throw error;
    }
  }
}
