import { builtInControls } from '@forkless/catalog';
import type { CheckedResource } from '@forkless/contracts';
import { Database } from '@forkless/db';
import { controlResourceTypes } from '@forkless/engine';
import { normalized, recordRun, type Verdicts } from '@forkless/evidence';
import { databaseUrl, loadSettings } from '@forkless/settings';
import { startForkless } from '@forkless/testing';
import { growthRow, type Row, timed } from './measure';

const TYPES = [
  'aws_s3_bucket',
  'aws_db_instance',
  'aws_instance',
  'aws_security_group',
  'aws_lambda_function',
];
const RESOURCES = 50;
const DAYS = 30;

/** The requests that each page needs. */
const PAGES = {
  'the overview and its trend': ['posture', 'posture/trend'],
  "a framework's clauses": ['posture/frameworks/soc2'],
  'the controls': ['posture/controls?framework=soc2'],
  'a page of workspaces': ['workspaces?framework=soc2'],
  'a page of failing resources': ['posture/verdicts?framework=soc2&status=fail'],
};

/** By the real catalog. One verdict in seven fails, and one is unknown. */
function verdictsOf(workspace: number): Verdicts {
  const controls = [...builtInControls().values()];
  const resources = Array.from({ length: RESOURCES }, (_, n): CheckedResource => {
    const type = TYPES[n % TYPES.length] ?? '';
    const ids = controls.flatMap((control) =>
      controlResourceTypes(control).includes(type) ? control.id : [],
    );
    const drawn = (from: number, to: number) =>
      ids.filter((_, at) => (workspace + n + at) % 7 >= from && (workspace + n + at) % 7 <= to);
    const address = `module.part_${n}.${type}.this[0]`;
    return {
      address,
      module: null,
      served: false,
      fail: drawn(0, 0),
      unknown: drawn(1, 1),
      pass: drawn(2, 6),
      waived: [],
    };
  });
  return normalized({ controls: controls.map(({ id }) => id), resources });
}

/** Stored by the code that stores an upload, but without HTTP, which can neither backdate a day nor go this fast. */
async function seeded(workspaces: number): Promise<(paths: string[]) => Promise<number>> {
  const forkless = await startForkless({ env: { FORKLESS_REQUESTS_PER_MINUTE: '1000000000' } });
  const { token } = await forkless.createOrg('acme');
  const db = new Database(databaseUrl(loadSettings(forkless.env)));
  const { id: organizationId } = await db.organization.findUniqueOrThrow({ where: { slug: 'acme' } });
  for (let n = 0; n < workspaces; n++) {
    const checkedAt = new Date(Date.now() - (1 - n / workspaces) * DAYS * 86_400_000);
    const run = { commit: null, checkedAt, kind: 'plan' as const, incomplete: [], uploadedBy: 'ci' };
    const upload = {
      organizationId,
      name: `stack-${n}`,
      teams: [],
      tokenId: null,
      run,
      verdicts: verdictsOf(n),
    };
    await recordRun(db, upload, checkedAt);
  }
  await db.pool.query('VACUUM ANALYZE');
  await db.pool.query('CHECKPOINT');
  await db.$disconnect();

  const cursors = new Map<string, string | null | undefined>();
  // Each call reads the next page, so that deep pages count too.
  const read = async (path: string) => {
    const cursor = cursors.get(path);
    const url = `${forkless.url}/api/v1/orgs/acme/${path}${cursor ? `&cursor=${cursor}` : ''}`;
    const response = await fetch(url, { headers: { authorization: `Bearer ${token}` } });
    if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
    const { items, next_cursor } = (await response.json()) as {
      items?: unknown[];
      next_cursor?: string | null;
    };
    if (items?.length === 0) throw new Error(`${url} gave an empty list.`);
    cursors.set(path, next_cursor);
  };
  return (paths) => timed(() => Promise.all(paths.map(read)));
}

export async function benchPosture(): Promise<Row[]> {
  const [large, small] = [await seeded(1000), await seeded(100)];
  const rows: Row[] = [];
  for (const [page, paths] of Object.entries(PAGES)) {
    const work = `Posture at 1,000 workspaces: ${page}`;
    rows.push(
      await growthRow(
        work,
        '100 workspaces',
        () => large(paths),
        () => small(paths),
      ),
    );
  }
  return rows;
}
