import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateSigner, sha256 } from '@forkless/artifact';
import { parseAddress } from '@forkless/model';
import { freePort, tempDir, waitFor, writeFiles } from '@forkless/testing';
import { readArchive } from '@forkless/upstream';
import { BUCKET, buildFarm, specFor } from './fixtures/build-farm';
import { queueBackends, startQueue } from './fixtures/queue-backends';

const PATIENCE = 60_000;
const blobOf = (dataDir: string, digest: string) =>
  join(dataDir, 'blobs/archives', digest.slice(0, 2), `${digest}.tar.gz`);

test.each(queueBackends)(
  'on %s, simultaneous requests through two APIs make one fetch and one build',
  async (queue) => {
    const farm = await buildFarm(await startQueue(queue));
    const apis = await Promise.all([farm.api(), farm.api()]);
    expect(await apis[0].workerAlive()).toBe(false);
    const port = await freePort();
    const worker = await farm.worker({ FORKLESS_WORKER_PORT: String(port) });
    const spec = specFor(await farm.organization());
    const states = await Promise.all(
      Array.from({ length: 200 }, (_, n) => apis[n % 2]!.obtain(spec, 'download', PATIENCE)),
    );
    expect(new Set(states.map(({ id, status }) => id + status))).toEqual(
      new Set([`${states[0]!.id}succeeded`]),
    );
    expect([await farm.db.build.count(), farm.upstream.fetches('acme/net/aws')]).toEqual([1, 1]);

    const { bytes } = await apis[1].archive(states[0]!.id);
    expect(sha256(bytes)).toBe(states[0]!.archive!.digest);
    const { files } = await readArchive(bytes);
    expect(Buffer.from(files.get('forkless_modules/acme/kms/aws/main.tf')!.content).toString()).toContain(
      'prevent_destroy',
    );

    const metrics = async () => (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
    await waitFor(async () =>
      (await metrics()).includes('forkless_build_duration_seconds_count{result="succeeded"} 1'),
    );
    await waitFor(async () => (await metrics()).includes('forkless_queue_jobs_total 1'));
    expect((await fetch(`http://127.0.0.1:${port}/readyz`)).status).toBe(200);
    expect(await apis[0].workerAlive()).toBe(true);
    expect(await worker.stop()).toBe(0);
    expect(await apis[0].workerAlive()).toBe(false);
  },
);

test('a build that a stopped worker was fetching is finished by another, and stays so when that worker wakes', async () => {
  const farm = await buildFarm({
    FORKLESS_DATABASE_TIMEOUT_SECONDS: '3',
    FORKLESS_BUILD_TIMEOUT_SECONDS: '20',
  });
  const [api, stopped] = await Promise.all([farm.api(), farm.worker()]);
  farm.upstream.fault = 'slow';
  const { id } = await api.start(specFor(await farm.organization()), 'download');
  await waitFor(() => farm.upstream.requests.length);
  process.kill(stopped.pid, 'SIGSTOP');
  farm.upstream.fault = null;
  const other = await farm.worker();
  const built = await api.wait(id, PATIENCE).finally(() => process.kill(stopped.pid, 'SIGCONT'));
  expect(built).toMatchObject({ status: 'succeeded', error: null });
  expect(await Promise.all([stopped.stop(), other.stop()])).toEqual([0, 0]);
  expect(await api.wait(id, 0)).toEqual(built);
});

test('the same inputs and key give the same bytes on another worker, on another day and in another time zone', async () => {
  const pem = generateSigner().privateKey.export({ type: 'pkcs8', format: 'pem' });
  const clock = `const Real = Date, shift = 400 * 864e5;
    globalThis.Date = class extends Real {
      constructor(...args) { super(...(args.length ? args : [Real.now() + shift])); }
      static now() { return Real.now() + shift; }
    };`;
  const dir = writeFiles(tempDir(), { 'key.pem': pem, 'clock.cjs': clock });
  const buildWith = async (env: Record<string, string>) => {
    const farm = await buildFarm({ FORKLESS_SIGNING_KEY_FILE: join(dir, 'key.pem') });
    const [api, worker] = await Promise.all([farm.api(), farm.worker(env)]);
    const { archive } = await api.obtain(specFor(await farm.organization('acme')), 'download', PATIENCE);
    await worker.stop();
    return { digest: archive!.digest, day: /"time":"([\d-]+)/.exec(worker.log())![1] };
  };
  const here = await buildWith({ TZ: 'UTC' });
  const there = await buildWith({
    TZ: 'Pacific/Kiritimati',
    LANG: 'tr_TR.UTF-8',
    NODE_OPTIONS: `--require ${join(dir, 'clock.cjs')}`,
  });
  expect(there.day).not.toBe(here.day);
  expect(there.digest).toBe(here.digest);
});

describe.each(queueBackends)('with one worker, and the queue on %s', (queue) => {
  let farm: Awaited<ReturnType<typeof buildFarm>>;
  let api: Awaited<ReturnType<typeof farm.api>>;
  let releases = 1;
  const newRelease = async (text = BUCKET) => {
    const version = `${++releases}.0.0`;
    farm.upstream.publish('acme/net/aws', version, { 'main.tf': text });
    return specFor(await farm.organization(), { version });
  };

  beforeAll(async () => {
    farm = await buildFarm(await startQueue(queue));
    [api] = await Promise.all([farm.api(), farm.worker()]);
  });

  test.each(['down', 'rate-limit', 'cut-off'] as const)(
    'a build fails while the upstream is %s, and the next request succeeds',
    async (fault) => {
      const spec = await newRelease();
      farm.upstream.fault = fault;
      const failed = await api.obtain(spec, 'download', PATIENCE);
      farm.upstream.fault = null;
      expect(failed).toMatchObject({ archive: null, error: { code: 'upstream_unavailable', passing: true } });
      await expect(api.archive(failed.id)).rejects.toThrow('upstream is unavailable');
      expect((await api.obtain(spec, 'download', PATIENCE)).status).toBe('succeeded');
      expect((await api.find(failed.organizationId, failed.id))!.status).toBe('failed');
    },
  );

  test("a lasting failure is answered from its record until it is retried, and is its tenant's alone", async () => {
    const spec = await newRelease('resource {{');
    const { id, organizationId, error } = await api.obtain(spec, 'download', PATIENCE);
    expect(error).toMatchObject({ code: 'invalid_hcl', passing: false });
    expect((await api.start(spec, 'download')).id).toBe(id);
    const other = (await farm.organization()).id;
    expect([await api.find(other, id), await api.find(null, id), await api.retry(other, id)]).toEqual(
      Array(3).fill(undefined),
    );
    expect((await api.retry(organizationId, id))!.id).not.toBe(id);
  });

  test('a preview is the build that a download then gets', async () => {
    const spec = await newRelease();
    const { id, organizationId } = await api.obtain(spec, 'preview', PATIENCE);
    expect((await api.report(organizationId, id))!.files[0]!.unified).toMatch(
      /^\+ +prevent_destroy = true$/m,
    );
    expect(await api.report(null, id)).toBeUndefined();
    expect((await api.start({ ...spec, module: parseAddress('ACME/net/aws') }, 'download')).id).toBe(id);
    expect(await farm.db.build.findUnique({ where: { id } })).toMatchObject({
      purpose: 'download',
      filesChanged: 1,
    });
  });

  test.each([
    ['deleted', (path: string) => rmSync(path)],
    ['corrupt', (path: string) => writeFileSync(path, 'x')],
  ])('an archive that is %s is built again, to the same bytes', async (_, damage) => {
    const { id, archive } = await api.obtain(await newRelease(), 'download', PATIENCE);
    damage(blobOf(farm.dataDir, archive!.digest));
    expect(sha256((await api.archive(id)).bytes)).toBe(archive!.digest);
  });

  test('a broken store fails builds only while it is broken', async () => {
    const spec = await newRelease();
    const blobs = join(farm.dataDir, 'blobs');
    await api.obtain({ ...spec, host: 'other.forkless.localhost' }, 'download', PATIENCE);
    renameSync(blobs, `${blobs}.away`);
    writeFileSync(blobs, '');
    const { error } = await api.obtain(spec, 'download', PATIENCE);
    rmSync(blobs);
    renameSync(`${blobs}.away`, blobs);
    expect(error).toMatchObject({ code: 'store_unavailable', passing: true });
    expect((await api.obtain(spec, 'download', PATIENCE)).status).toBe('succeeded');
  });

  test('a tenant whose upstream hangs leaves a slot for others', async () => {
    const stored = await newRelease();
    await api.obtain(stored, 'download', PATIENCE);
    const hanging = await newRelease();
    farm.upstream.fault = 'slow';
    const burst = await Promise.all(
      Array.from({ length: 8 }, (_, n) => api.start({ ...hanging, host: `h${n}` }, 'download')),
    );
    const running = () =>
      farm.db.build.count({ where: { organizationId: hanging.organization!.id, status: 'running' } });
    await waitFor(async () => (await running()) >= 3);
    const other = await api.obtain({ ...stored, host: 'other' }, 'download', PATIENCE);
    expect([other.status, await running()]).toEqual(['succeeded', 3]);
    farm.upstream.fault = null;
    for (const { id } of burst) expect((await api.wait(id, PATIENCE)).status).toBe('succeeded');
  });
});

test.each(queueBackends)(
  'on %s, tenants take turns, downloads go first, and the public can queue only so much',
  async (queue) => {
    const farm = await buildFarm(await startQueue(queue));
    const api = await farm.api();
    const [big, small] = [await farm.organization('big'), await farm.organization('small')];
    for (let n = 0; n < 100; n++) await api.start(specFor(null, { host: `public ${n}` }), 'preview');
    await expect(api.start(specFor(null), 'preview')).rejects.toMatchObject({ code: 'busy' });
    for (let n = 0; n < 5; n++) await api.start(specFor(big, { host: `impact ${n}` }), 'impact');
    const last = await api.start(specFor(big, { host: 'big' }), 'download');
    await api.start(specFor(small, { host: 'small' }), 'download');
    const worker = await farm.worker({ FORKLESS_WORKER_CONCURRENCY: '1' });
    await api.wait(last.id, PATIENCE);
    await waitFor(async () => (await farm.db.build.count({ where: { status: 'succeeded' } })) >= 5);
    await worker.stop();
    const order = await farm.db.build.findMany({ orderBy: { finishedAt: 'asc' }, take: 5 });
    expect(order.map(({ host }) => host)).toEqual(['big', 'small', 'public 0', 'impact 0', 'public 1']);
  },
);

test.each(queueBackends)('on %s, the time limit ends a build, and the worker goes on', async (queue) => {
  const farm = await buildFarm({ ...(await startQueue(queue)), FORKLESS_BUILD_TIMEOUT_SECONDS: '1' });
  const [api] = await Promise.all([farm.api(), farm.worker()]);
  farm.upstream.fault = 'slow';
  const { error } = await api.obtain(specFor(null), 'preview', PATIENCE);
  expect(error).toMatchObject({
    code: 'timed_out',
    message: expect.stringContaining('time limit of 1 s while fetching'),
  });
  farm.upstream.fault = null;
  await waitFor(async () => (await api.obtain(specFor(null), 'preview', PATIENCE)).archive);
});

test('what is past its retention is deleted, and built again on demand', async () => {
  const farm = await buildFarm();
  const [api, worker] = await Promise.all([farm.api(), farm.worker()]);
  const organization = await farm.organization();
  const specs = [specFor(organization), specFor(organization, { host: 'in use' }), specFor(null)];
  const [old, used, preview] = await Promise.all(specs.map((spec) => api.obtain(spec, 'download', PATIENCE)));
  await worker.stop();
  const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000);
  for (const [build, days] of [
    [old, 91],
    [used, 89],
    [preview, 8],
  ] as const) {
    await farm.db.build.update({ where: { id: build!.id }, data: { lastUsedAt: daysAgo(days) } });
  }
  const download = {
    organizationId: organization.id,
    host: 'registry',
    form: 'url',
    module: 'acme/net/aws',
    request: '',
    outcome: 'served',
    status: 204,
    client: '',
    ip: '',
  } as const;
  await farm.db.download.createMany({
    data: [399, 401].map((days) => ({ ...download, createdAt: daysAgo(days) })),
  });

  await farm.worker();
  await waitFor(async () => (await farm.db.download.count()) === 1);
  expect(
    [old, used, preview].map((build) => existsSync(blobOf(farm.dataDir, build!.archive!.digest))),
  ).toEqual([false, true, false]);
  expect(await api.find(null, preview!.id)).toBeUndefined();
  expect((await (await farm.api()).obtain(specs[0]!, 'download', PATIENCE)).archive).toEqual(old!.archive);
});
