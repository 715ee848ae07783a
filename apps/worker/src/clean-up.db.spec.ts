import { Database } from '@forkless/db';
import { recordRun } from '@forkless/evidence';
import { ModuleStore } from '@forkless/module-store';
import { createLogger } from '@forkless/service';
import { onCleanUp, testDatabase, testSettings } from '@forkless/testing';
import { cleanUp } from './clean-up';

const ago = (days: number) => new Date(Date.now() - days * 86_400_000);

it('deletes the uploads, the days of the trend and the analyses that are past their retention', async () => {
  const DATABASE_URL = await testDatabase();
  const settings = testSettings({ DATABASE_URL, FORKLESS_CHECK_RETENTION_DAYS: '30' });
  const db = new Database(DATABASE_URL);
  onCleanUp(() => db.$disconnect());
  const { id: organizationId } = await db.organization.create({ data: { slug: 'acme', name: 'Acme' } });
  for (const [name, days] of [
    ['retired', 50],
    ['prod', 40],
    ['prod', 20],
  ] as const) {
    const run = {
      commit: null,
      checkedAt: ago(days),
      kind: 'plan' as const,
      incomplete: [],
      uploadedBy: 'ci',
    };
    const verdicts = { controls: [`as_of_${days}`], resources: [] };
    await recordRun(db, { organizationId, name, teams: [], tokenId: null, run, verdicts }, ago(days));
  }

  const analysis = (days: number) => ({
    organizationId,
    kind: 'upgrades' as const,
    state: `${days}`,
    createdAt: ago(days),
  });
  await db.analysis.createMany({ data: [analysis(2), analysis(0.5)] });

  await cleanUp(settings, db, new ModuleStore({ settings, db, logger: createLogger(settings, 'worker') }));
  expect(await db.workspace.findMany({ select: { name: true, _count: true } })).toMatchObject([
    { name: 'prod', _count: { runs: 1, results: 1 } },
  ]);
  expect(await db.analysis.findMany()).toMatchObject([{ state: '0.5' }]);
  // Of 40 and 20 days ago, and of today.
  const days = await db.postureDay.findMany({ orderBy: { day: 'asc' } });
  expect(days.map(({ workspaces }) => workspaces)).toEqual([2, 2, 1]);
});
