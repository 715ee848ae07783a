import { Database } from '@forkless/db';
import { databaseUrl, loadSettings } from '@forkless/settings';
import { startForkless } from '@forkless/testing';
import { growthRow, type Row, timed } from './measure';

/** An instance with this many organizations, a thousand downloads and a hundred builds for each. Ours has a tenth of the rows. */
async function seeded(organizations: number): Promise<(list: string) => Promise<number>> {
  const forkless = await startForkless();
  const { token } = await forkless.createOrg('acme');
  const db = new Database(databaseUrl(loadSettings(forkless.env)));
  const rows = (count: number): string => `
    FROM generate_series(1, ${count}) n,
      (SELECT array_agg(id ORDER BY slug) ids FROM "Organization") o,
      LATERAL (SELECT
        (lpad(to_hex((extract(epoch FROM now())::bigint - ${count} + n) * 1000), 12, '0') || '70008000' || substr(md5(n::text), 1, 12))::uuid AS id,
        o.ids[CASE WHEN n % 10 = 0 THEN 1 ELSE 1 + n % ${organizations} END] AS organization,
        now() - (${count} - n) * interval '1 second' AS at,
        'acme/module-' || n % 47 || '/aws' AS module) r`;
  await db.pool.query(`
    INSERT INTO "Organization" (id, slug, name)
      SELECT gen_random_uuid(), 'org-' || n, 'Organization ' || n FROM generate_series(2, ${organizations}) n;
    INSERT INTO "Build" (id, "organizationId", "createdAt", module, version, host, "ruleIds", frameworks, purpose, spec, status, stage)
      SELECT r.id, r.organization, r.at, r.module, '1.0.0', 'registry', '{}', '{}', 'download', '{}', 'succeeded', 'done' ${rows(organizations * 100)};
    INSERT INTO "Download" (id, "organizationId", "createdAt", module, version, host, form, request, outcome, status, client, ip)
      SELECT r.id, r.organization, r.at, r.module, '1.0.0', 'registry', 'registry', '', 'served', 204, 'Terraform', '127.0.0.1' ${rows(organizations * 1000)};
    ANALYZE;`);
  await db.pool.query('CHECKPOINT');
  await db.$disconnect();

  const cursors = new Map<string, string | null>();
  // Each call reads the next page, so that deep pages count too.
  return (list) =>
    timed(async () => {
      const cursor = cursors.get(list);
      const url = `${forkless.url}/api/v1/orgs/acme/${list}${cursor ? `?cursor=${encodeURIComponent(cursor)}` : ''}`;
      const response = await fetch(url, { headers: { authorization: `Bearer ${token}` } });
      if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
      cursors.set(list, ((await response.json()) as { next_cursor: string | null }).next_cursor);
    });
}

export async function benchPaging(): Promise<Row[]> {
  const [large, small] = [await seeded(1000), await seeded(100)];
  const rows: Row[] = [];
  for (const list of ['builds', 'downloads']) {
    const work = `A page of ${list}, at 1,000 organizations and a million downloads`;
    rows.push(
      await growthRow(
        work,
        'a tenth of that',
        () => large(list),
        () => small(list),
      ),
    );
  }
  return rows;
}
