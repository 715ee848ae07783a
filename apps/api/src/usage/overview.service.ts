import type { DownloadView, getOverview, Overview, QueryOf } from '@forkless/contracts';
import { Database } from '@forkless/db';
import { Injectable } from '@nestjs/common';
import type { Page, Principal } from '../core';
import { BuildRecords } from '../records/build-records.service';
import { DownloadRecords } from '../records/download-records.service';
import { STALE_USES } from './stale-uses';

const RECENT = 5;
const DAY_MS = 86_400_000;

type Figures = Omit<Overview, 'days' | 'recent_failures' | 'recent_refusals'>;

// In both, $1 is the organization and $2 the period's first day. Connections are in UTC.
const DAYS = `
  SELECT to_char(day, 'YYYY-MM-DD') AS date, coalesce(served, 0) AS served, coalesce(refused, 0) AS refused,
         coalesce(succeeded, 0)::int AS builds_succeeded, coalesce(failed, 0)::int AS builds_failed
  FROM (SELECT generate_series($2::date, current_date, '1 day')::date AS day) days
  LEFT JOIN (SELECT * FROM "DownloadDay" WHERE "organizationId" = $1) downloads USING (day)
  LEFT JOIN (
    SELECT "createdAt"::date AS day, count(*) FILTER (WHERE status = 'succeeded') AS succeeded,
           count(*) FILTER (WHERE status = 'failed') AS failed
    FROM "Build" WHERE "organizationId" = $1 AND purpose = 'download' AND "createdAt" >= $2::date GROUP BY 1
  ) builds USING (day)
  ORDER BY day`;

const FIGURES = `
  SELECT
    (SELECT s.number FROM "Baseline" b JOIN "Snapshot" s ON s.id = b."enforcedId" WHERE b."organizationId" = $1) AS enforced_number,
    (SELECT count(DISTINCT module) FROM "ModuleUse" WHERE "organizationId" = $1 AND "lastDownloadAt" >= $2::date)::int AS modules_in_use,
    (SELECT count(DISTINCT "tokenId") FROM (${STALE_USES}) stale)::int AS stale_consumers,
    count(*) FILTER (WHERE status = 'pending')::int AS waivers_pending,
    count(*) FILTER (WHERE status = 'approved' AND "expiresAt" < now() + interval '14 days')::int AS waivers_lapsing
  FROM "Waiver" WHERE "organizationId" = $1 AND "expiresAt" > now()`;

@Injectable()
export class OverviewService {
  constructor(
    private readonly db: Database,
    private readonly builds: BuildRecords,
    private readonly downloads: DownloadRecords,
  ) {}

  async get(auth: Principal<'organization'>, query: QueryOf<typeof getOverview>): Promise<Overview> {
    const since = new Date(Date.now() - (query.days - 1) * DAY_MS).toISOString().slice(0, 10);
    const [days, figures, failures, refusals] = await Promise.all([
      this.db.pool.query<Overview['days'][number]>(DAYS, [auth.organization.id, since]),
      this.db.pool.query<Figures>(FIGURES, [auth.organization.id, since]),
      this.builds.find(
        auth,
        { since, status: 'failed', purpose: 'download', limit: RECENT },
        { retriedAs: null },
      ),
      this.refusals(auth, since),
    ]);
    return {
      ...(figures.rows[0] as Figures),
      days: days.rows,
      recent_failures: failures.items,
      recent_refusals: refusals.items,
    };
  }

  /** A retry takes a failure off the Overview, and with it the downloads that the failure refused. */
  private async refusals(auth: Principal<'organization'>, since: string): Promise<Page<DownloadView>> {
    const retried = await this.db.build.findMany({
      where: { organizationId: auth.organization.id, status: 'failed', retriedAs: { not: null } },
      select: { id: true },
    });
    const only = { OR: [{ buildId: null }, { buildId: { notIn: retried.map(({ id }) => id) } }] };
    return this.downloads.find(auth, { since, outcome: 'refused', limit: RECENT }, only);
  }
}
