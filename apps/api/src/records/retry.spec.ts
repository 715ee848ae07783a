import * as routes from '@forkless/contracts';
import { parseAddress } from '@forkless/model';
import { ModuleStore } from '@forkless/module-store';
import { gitUpstream, waitFor } from '@forkless/testing';
import { refusalText } from '../fixtures/policy-data';
import { type TestApi, testApi, type TestOrg } from '../fixtures/test-api';
import { seedBuild } from './fixtures/seed-records';

const [OLD, NEW, ADDED] = [
  'lifecycle_prevent_destroy_data',
  'provisioner_remove_blocks',
  'lifecycle_ignore_tags',
];
const failure = {
  status: 'failed',
  errorCode: 'rule_failed',
  errorMessage: 'It cannot be applied.',
} as const;
let t: TestApi;
let org: TestOrg;

beforeAll(async () => {
  t = await testApi({
    FORKLESS_UPSTREAM: gitUpstream({ 'acme/net/aws': { '1.0.0': { 'main.tf': '' } } }).url,
  });
});
beforeEach(async () => void (org = await t.createOrg()));

const about = ({ id }: { id: string }) => ({ params: { ...org.params, id } });
const retry = (build: { id: string }) => org.api(routes.retryBuild, about(build));

async function enforce(rule: string, more = {}) {
  await org.api(routes.putBaselineDraft, {
    params: org.params,
    body: { rules: [{ rule }], caller_rules: 'any', ...more },
  });
  return (await org.api(routes.enforceBaseline, { params: org.params })).enforced!;
}

/** In a worker's place. */
const end = (data: object) =>
  waitFor(async () => {
    const where = { organizationId: org.id, status: 'queued' } as const;
    return (await t.db.build.updateManyAndReturn({ where, data }))[0];
  });

async function failedDownload() {
  await enforce(OLD);
  const headers = { authorization: `Bearer ${org.token}` };
  const [build] = await Promise.all([
    end(failure),
    fetch(`${t.url}/_/${org.slug}/acme/net/aws?add_rules=${ADDED}`, { headers }),
  ]);
  return build;
}

it("builds the same call under today's Baseline, also when a retry is retried", async () => {
  const failed = await failedDownload();
  const again = await retry(failed);
  await end(failure);
  const today = await enforce(NEW);
  expect(await retry(again)).toMatchObject({
    snapshot_id: today.id,
    rules: [ADDED, NEW],
    host: failed.host,
    status: 'queued',
  });
});

it('leaves only the newest attempt on the Overview', async () => {
  const failed = await failedDownload();
  const trouble = async () => {
    const { recent_failures, recent_refusals } = await org.api(routes.getOverview, org);
    return [recent_failures.map(({ id }) => id), recent_refusals.map(({ build_id }) => build_id)];
  };
  expect(await trouble()).toEqual([[failed.id], [failed.id]]);
  const second = await retry(failed);
  await end(failure);
  expect(await trouble()).toEqual([[second.id], []]);
  const third = await retry(failed);
  await end({ status: 'succeeded' });
  expect(await trouble()).toEqual([[], []]);
  expect((await org.api(routes.getBuild, about(second))).retried_as).toBe(third.id);
});

it("says so when today's Baseline refuses the call, or when there is no call to repeat", async () => {
  const failed = await failedDownload();
  await enforce(NEW, { allowed_modules: [{ module: 'other/*' }] });
  expect(await refusalText(retry(failed))).toMatch(/^409 .*refused today.*does not allow/);

  org = await t.createOrg();
  const { id: snapshotId } = await enforce(OLD);
  await enforce(NEW);
  const preview = await seedBuild(t.db, org.id, { ...failure, purpose: 'preview', snapshotId });
  expect(await refusalText(retry(preview))).toMatch(/^409 The Baseline has changed/);
  expect(await t.db.auditEvent.count({ where: { action: 'build.retry', organizationId: org.id } })).toBe(0);
});

it('tells whether the package is pinned', async () => {
  const failed = await failedDownload();
  const pinnedAt = async () => (await org.api(routes.getBuild, about(failed))).pinned_at;
  expect(await pinnedAt()).toBeNull();
  await t.app.get(ModuleStore).packages.get(org.id, parseAddress('acme/net/aws'), '1.0.0');
  expect(await pinnedAt()).toBe((await t.db.packagePin.findFirstOrThrow()).pinnedAt.toISOString());
});
