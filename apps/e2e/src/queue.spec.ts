import { advanceReport, entriesOf } from '@forkless/builds';
import { freePort, startValkey, waitFor } from '@forkless/testing';
import { buildFarm, specFor } from './fixtures/build-farm';
import { installationWithOther } from './fixtures/other-version';
import { flushQueue, queueBackends, startQueue } from './fixtures/queue-backends';

const PATIENCE = 60_000;

async function jobsDelivered(port: number) {
  const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  return Number(/^forkless_queue_jobs_total (\d+)/m.exec(metrics)![1]);
}

describe.each(queueBackends)('with the queue on %s', (backend) => {
  let farm: Awaited<ReturnType<typeof buildFarm>>;
  let api: Awaited<ReturnType<typeof farm.api>>;
  let jobs: Awaited<ReturnType<typeof farm.jobs>>;
  let redisUrl: string | undefined;
  const recordOf = (id: string) => farm.db.build.findUniqueOrThrow({ where: { id } });

  beforeAll(async () => {
    const queue = await startQueue(backend);
    redisUrl = queue.REDIS_URL;
    farm = await buildFarm(queue);
    [api, jobs] = await Promise.all([farm.api(), farm.jobs()]);
  });

  test('a tenant that comes late joins the round in progress, and its downloads go before its impact builds', async () => {
    const [early, late] = [await farm.organization(), await farm.organization()];
    const ask = (tenant, host, purpose = 'download') =>
      api.start(specFor(tenant, { host }), purpose as never);
    // All at once, as the pipelines of one company do.
    await Promise.all([0, 1, 2, 3, 4, 5].map((n) => ask(early, `early ${n}`)));
    const where = { organizationId: { in: [early.id, late.id] } };
    // As if three rounds had run.
    await farm.db.build.deleteMany({ where: { ...where, turn: { lt: 3 } } });
    for (const n of [0, 1, 2]) await ask(late, `late ${n}`, 'impact');
    for (const n of [2, 3]) await ask(late, `late ${n}`);
    await waitFor(async () => (await jobs.count('build')) === 10);

    const worker = await farm.worker({ FORKLESS_WORKER_CONCURRENCY: '1' });
    await waitFor(async () => (await jobs.count('build')) === 0);
    await worker.stop();
    const order = await farm.db.build.findMany({ where, orderBy: { finishedAt: 'asc' } });
    expect(order.map(({ host }) => host.replace(/early \d/, 'early'))).toEqual([
      'early',
      'late 2',
      'early',
      'late 3',
      'late 1',
      'early',
      'late 0',
    ]);
  });

  test(`in a rolling upgrade, a worker with another ${backend === 'Redis' ? 'catalog' : 'engine'} leaves the build to a new one`, async () => {
    const port = await freePort();
    const other = installationWithOther(backend === 'Redis' ? 'catalog' : 'engine');
    const old = await farm.worker({ FORKLESS_WORKER_PORT: String(port) }, other);
    const { id } = await api.start(specFor(await farm.organization()), 'download');
    await waitFor(async () => (await jobsDelivered(port)) >= 2);
    expect(await recordOf(id)).toMatchObject({ status: 'queued', attempts: 0 });

    const current = await farm.worker();
    expect((await api.wait(id, PATIENCE)).status).toBe('succeeded');
    await Promise.all([old.stop(), current.stop()]);
    expect([old.log().includes(id), current.log().includes(id)]).toEqual([false, true]);
  });

  test('a flush loses no build and no impact report, and a report ends though nobody reads it', async () => {
    const organization = await farm.organization();
    const { id } = await api.start(specFor(organization), 'impact');
    const subjects = [{ item: { status: 'pending', preview_id: id }, beforeId: null }];
    const report = await farm.db.impactReport.create({
      data: { organizationId: organization.id, edition: 0, subjects, truncated: false, author: 'me' },
    });
    expect((await advanceReport(farm.db, report)).done).toBe(false);
    await waitFor(async () => (await jobs.count('build')) === 1);
    await flushQueue(farm.db, redisUrl);
    expect(await jobs.count('build')).toBe(0);

    const worker = await farm.worker();
    const done = await waitFor(() =>
      farm.db.impactReport.findFirst({ where: { id: report.id, done: true } }),
    );
    expect(entriesOf(done)).toMatchObject([
      { item: { status: 'changed', files: expect.arrayContaining(['main.tf']) } },
    ]);
    await worker.stop();
  });
});

describe('a build that must not be run', () => {
  let farm: Awaited<ReturnType<typeof buildFarm>>;
  let api: Awaited<ReturnType<typeof farm.api>>;
  const builds = {};

  beforeAll(async () => {
    farm = await buildFarm();
    api = await farm.api();
    const anHourAgo = new Date(Date.now() - 3_600_000);
    for (const [name, data] of Object.entries({
      orphan: { generator: 'gone', lastUsedAt: anHourAgo },
      awaited: { generator: 'busy', lastUsedAt: anHourAgo },
      fatal: { status: 'running', attempts: 3 },
    } as const)) {
      const spec = specFor(await farm.organization());
      const { id } = await api.start(spec, 'download');
      await farm.db.build.update({ where: { id }, data });
      builds[name] = { id, spec };
    }
    const seenAt = new Date(Date.now() + 3_600_000);
    await farm.db.workerHeartbeat.create({ data: { id: builds['awaited'].id, generator: 'busy', seenAt } });
    await farm.worker();
  });

  test.each([
    ['orphan', 'No worker runs the version of Forkless that asked for this build'],
    ['fatal', 'The worker stopped during this build 3 times'],
  ])('fails for the moment when it is %s, and the next request succeeds', async (name, message) => {
    const { id, spec } = builds[name];
    expect((await api.wait(id, PATIENCE)).error).toMatchObject({
      message: expect.stringContaining(message),
      passing: true,
    });
    expect((await api.obtain(spec, 'download', PATIENCE)).status).toBe('succeeded');
  });

  test("waits while its own generator's workers are alive, and no worker of version 0.1.0 can take it", async () => {
    const { id } = builds['awaited'];
    await waitFor(
      async () =>
        (await farm.db.pool.query(`SELECT FROM bullmq.job WHERE id = $1 AND state = 'delayed'`, [id]))
          .rowCount,
    );
    const claimOfFirstRelease = `UPDATE "Build" SET status = 'running', "leaseUntil" = now() WHERE id = $1`;
    await expect(farm.db.pool.query(claimOfFirstRelease, [id])).rejects.toThrow(
      'Build_old_worker_must_be_upgraded',
    );
    expect((await api.wait(id, 0)).status).toBe('queued');
  });
});

test('builds go on while Redis is away, and the worker still ends in order', async () => {
  const valkey = await startValkey();
  const farm = await buildFarm({ REDIS_URL: valkey.url });
  const [api, worker] = await Promise.all([farm.api(), farm.worker()]);
  await valkey.stop();
  expect((await api.obtain(specFor(await farm.organization()), 'download', PATIENCE)).status).toBe(
    'succeeded',
  );
  expect(await worker.stop()).toBe(0);
});
