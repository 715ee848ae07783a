import {
  approveWaiver,
  createTeam,
  createToken,
  enforceBaseline,
  getCheckPolicy,
  putBaselineDraft,
  putOwnControl,
  requestWaiver,
} from '@forkless/contracts';
import { controlIn, NO_MODULE } from '@forkless/policy';
import { ownControl, refusalText } from '../fixtures/policy-data';
import { type TestApi, testApi, type TestOrg } from '../fixtures/test-api';

const LOGGING = 's3_bucket_logging_enabled';
const FLOW = 'vpc_flow_logs_enabled';

let t: TestApi;
let org: TestOrg;

const ask = (body = {}, { api }: Pick<TestOrg, 'api'> = org) => api(getCheckPolicy, { body });
const idsOf = ({ controls }) => controls.map(({ id }) => id);

beforeAll(async () => {
  t = await testApi();
  org = await t.createOrg();
  const { api, params } = org;
  await api(createTeam, { params, body: { name: 'payments' } });
  for (const id of ['ours', 'unused'])
    await api(putOwnControl, { params: { ...params, id }, body: ownControl(id) });
  const control_overrides = [
    { severities: ['low'], controls: ['ours'], mode: 'block' },
    { controls: [LOGGING], modules: ['acme/*/aws'], mode: 'block' },
    { controls: [FLOW], modules: ['*/*/*'], params: { elsewhere: true } },
    { controls: [FLOW], teams: ['payments'], mode: 'block' },
  ];
  const config = { rules: [], controls: ['ours', LOGGING, FLOW], control_mode: 'warn', control_overrides };
  await api(putBaselineDraft, { params, body: config });
  await api(enforceBaseline, { params, body: {} });
  await api(putOwnControl, { params: { ...params, id: 'ours' }, body: ownControl('ours', 'later-') });
  await api(putBaselineDraft, { params, body: { rules: [], controls: ['ours', 'unused'] } });
});

it('gives modes and parameters by control, module and team', async () => {
  const body = { name: 'ci', kind: 'service', teams: ['payments'] } as const;
  const { token } = await org.api(createToken, { params: org.params, body });
  const settingsIn = async (module, caller?) =>
    (await ask({}, caller)).controls.map((control) => {
      const { id, mode = 'block', params } = controlIn({ ...control, leftOut: null }, [module]);
      return [id, mode, params];
    });
  expect(await settingsIn(NO_MODULE)).toEqual([
    ['ours', 'block', undefined],
    [LOGGING, 'warn', undefined],
    [FLOW, 'warn', { elsewhere: true }],
  ]);
  expect((await settingsIn('acme/store/aws', { api: t.client(token) })).map(([, mode]) => mode)).toEqual([
    'block',
    'block',
    'block',
  ]);
});

it('gives an own control as the snapshot froze it, and as it is now for the draft', async () => {
  const [enforced, draft] = [await ask(), await ask({ baseline: 'draft' })];
  expect(enforced).toMatchObject({ organization: org.slug, snapshot: 1 });
  expect(enforced.controls[0].definition.fix).toContain('acme-');
  expect([draft.snapshot, idsOf(draft)]).toEqual([null, ['ours', 'unused']]);
  expect(draft.controls[0].definition.fix).toContain('later-');
});

it('adds what the caller names, and lets nothing weaken the Baseline', async () => {
  const added = await ask({ frameworks: ['soc2'], controls: ['unused'] });
  expect(added.frameworks).toEqual(['soc2']);
  expect(idsOf(added)).toEqual(expect.arrayContaining(['ours', 'unused', 'rds_db_instance_backup_enabled']));
  expect(await refusalText(ask({ mode: 'warn' }))).toMatch(/^403 The Baseline blocks on ours/);
  expect(await refusalText(ask({ params: { [LOGGING]: { elsewhere: true } } }))).toMatch(
    /^403 The Baseline decides/,
  );
  expect(await refusalText(ask({ frameworks: ['soc3'] }))).toMatch(/^400 .*soc2/);
  expect(await refusalText(ask({ controls: ['nothing'] }))).toMatch(/^400 .*nothing/);
});

it("gives the waivers that are approved, unexpired and for the caller's teams", async () => {
  const { api, params } = org;
  const waiver = async (more, approve = true) => {
    const body = { target: LOGGING, modules: ['*'], reason: 'Old', expires_at: '2999-01-01', ...more };
    const { id } = await api(requestWaiver, { params, body });
    if (approve) await api(approveWaiver, { params: { ...params, id }, body: {} });
    return id;
  };
  const lapsed = await waiver({ modules: ['old/*'] });
  await t.db.waiver.update({ where: { id: lapsed }, data: { expiresAt: new Date(Date.now() - 1000) } });
  await waiver({ modules: ['pending/*'] }, false);
  await waiver({ teams: ['payments'] });
  const where = { path: 'bucket', in: ['logs'] };
  const id = await waiver({ where });
  expect((await ask()).waivers).toEqual([
    { id, target: LOGGING, modules: ['*'], where, expires_at: expect.any(String) },
  ]);
});

it.each([
  ['download', [200, 403, 403, 403]],
  ['checks:upload', [200, 200, 200, 403]],
  ['read', [200, 200, 200, 200]],
  ['waivers:request', [403, 403, 403, 403]],
])('answers a token with only %s as far as that scope goes', async (scope, expected) => {
  const caller = await org.createToken([scope]);
  const questions = [{}, { controls: ['unused'] }, { every_control: true }, { baseline: 'draft' }];
  const statuses = questions.map((body) =>
    ask(body, caller).then(
      () => 200,
      ({ problem }) => problem.status,
    ),
  );
  expect(await Promise.all(statuses)).toEqual(expected);
});

it("shows nothing of another organization's", async () => {
  const other = await t.createOrg();
  expect(await ask({}, other)).toEqual({
    organization: other.slug,
    snapshot: null,
    frameworks: [],
    controls: [],
    waivers: [],
  });
  const [theirs, ours] = [
    idsOf(await ask({ every_control: true }, other)),
    idsOf(await ask({ every_control: true })),
  ];
  expect(ours.filter((id) => !theirs.includes(id))).toEqual(['ours', 'unused']);
});
