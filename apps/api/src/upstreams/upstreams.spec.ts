import * as routes from '@forkless/contracts';
import { fakeRegistry, gitUpstream } from '@forkless/testing';
import { refusalOf, statusOf } from '../fixtures/refusal-of';
import { type TestApi, testApi, type TestOrg } from '../fixtures/test-api';

const credential = 'the-private-credential';
const address = { ns: 'corp', name: 'net', provider: 'aws' };
let t: TestApi;
let org: TestOrg;

const put = (body: { url: string; credential?: string }, namespace = 'corp') =>
  org.api(routes.putUpstream, { params: { ...org.params, namespace }, body });
const versionsFor = ({ api, params }: TestOrg) =>
  api(routes.listOrgModuleVersions, { params: { ...params, ...address } });

beforeAll(async () => {
  t = await testApi({ FORKLESS_UPSTREAM: gitUpstream({}).url, FORKLESS_PRIVATE_NETWORKS: '127.0.0.1/32' });
  org = await t.createOrg();
});

it('sends a namespace to a private upstream, for that tenant alone, and never shows the credential', async () => {
  const { url } = await fakeRegistry(
    { 'corp/net/aws': { '1.0.0': { 'main.tf': '' } } },
    { token: credential },
  );
  const shown = [
    await put({ url, credential }, 'Corp'),
    await put({ url }),
    await org.api(routes.listUpstreams, org),
  ];
  expect(shown[1]).toMatchObject({ namespace: 'corp', has_credential: true });
  expect((await versionsFor(org)).versions).toEqual(['1.0.0']);
  expect(await statusOf(versionsFor(await t.createOrg()))).toBe(404);
  expect(await statusOf(t.client()(routes.listModuleVersions, { params: address }))).toBe(404);
  expect(
    JSON.stringify([shown, await t.db.upstream.findMany(), await t.db.auditEvent.findMany()]),
  ).not.toContain(credential);

  await org.api(routes.deleteUpstream, { params: { ...org.params, namespace: 'corp' } });
  expect(await statusOf(versionsFor(org))).toBe(404);
  const { items } = await org.api(routes.listAuditEvents, { ...org, query: { action: 'upstream' } });
  expect(items.map(({ action, details }) => [action, details.credential])).toEqual([
    ['upstream.delete', undefined],
    ['upstream.put', 'unchanged'],
    ['upstream.put', 'set'],
  ]);
});

it('names the field that is wrong, and stores nothing', async () => {
  const fieldOf = async (call: Promise<unknown>) => (await refusalOf(call)).errors?.[0].field;
  expect(await fieldOf(put({ url: 'not a URL' }))).toBe('url');
  expect(await fieldOf(put({ url: gitUpstream({}).url }))).toBe('url');
  expect(await fieldOf(put({ url: t.url, credential: 'two\nlines' }))).toBe('credential');
  expect(await fieldOf(put({ url: t.url }, 'a.b'))).toBe('namespace');
  expect((await org.api(routes.listUpstreams, org)).items).toEqual([]);
});
