import type { WorkspaceImpactReport } from '@forkless/contracts';
import type { Database } from '@forkless/db';
import { WINDOW_DAYS } from './subject-builds';

const LISTED = 100;

interface Row {
  id: string;
  name: string;
  maker: string;
  modules: number;
  lastAt: Date;
  total: number;
}

/** Whatever these tokens plan, no verdict on it is known. */
export async function silentCallers(
  db: Database,
  organizationId: string,
): Promise<WorkspaceImpactReport['silent_callers']> {
  const rows = await db.$queryRaw<Row[]>`
    SELECT t.id, t.name, maker.email AS maker, u.modules, u."lastAt", count(*) OVER ()::int AS total
    FROM (
      SELECT "tokenId", count(DISTINCT module)::int AS modules, max("lastDownloadAt") AS "lastAt" FROM "ModuleUse"
      WHERE "organizationId" = ${organizationId}::uuid
        AND "lastDownloadAt" > now() - make_interval(days => ${WINDOW_DAYS}::int)
      GROUP BY "tokenId"
    ) u
    JOIN "AccessToken" t ON t.id = u."tokenId" AND t."organizationId" = ${organizationId}::uuid
    JOIN "User" maker ON maker.id = t."makerId"
    WHERE t."revokedAt" IS NULL AND (t."expiresAt" IS NULL OR t."expiresAt" > now())
      AND NOT EXISTS (SELECT FROM "CheckRun" WHERE "tokenId" = t.id AND "organizationId" = ${organizationId}::uuid)
    ORDER BY u."lastAt" DESC, t.id LIMIT ${LISTED}`;
  return {
    total: rows[0]?.total ?? 0,
    items: rows.map(({ id, name, maker, modules, lastAt }) => ({
      token: { id, name, maker },
      modules,
      last_download_at: lastAt.toISOString(),
    })),
  };
}
