import * as routes from '@forkless/contracts';
import { CLOSED_URL, fakeRegistry, gitUpstream } from '@forkless/testing';
import { refusalOf, statusOf } from '../fixtures/refusal-of';
import { type TestApi, testApi, type TestOrg } from '../fixtures/test-api';

const credential = 'the-private-credential';
const address = { ns: 'corp', name: 'net', provider: 'aws' };
let t: TestApi;
let org: TestOrg;

const put = (body: { url: string; credential?: string; try_module?: string }, namespace = 'corp') =>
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

describe('as it is saved', () => {
  const modules = { 'corp/net/aws': { '1.0.0': { 'main.tf': '' } } };
  let own: Awaited<ReturnType<typeof fakeRegistry>>;
  const errorOf = async (call: Promise<unknown>) =>
    Object.values((await refusalOf(call)).errors![0]).join(': ');

  beforeAll(async () => void (own = await fakeRegistry(modules, { token: credential })));
  beforeEach(async () => void (org = await t.createOrg()));

  it.each([
    ['my--team', /^namespace: .*ruleset/],
    ['Forkless', /^namespace: .*comes with Forkless/],
  ])('the namespace %s is refused', async (namespace, expected) => {
    expect(await errorOf(put({ url: own.url, credential }, namespace))).toMatch(expected);
  });

  it.each(['/corp/net.git', '/corp/net.git/', '/{namespace}/{name}'])(
    'the git URL %s needs git+',
    async (path) => {
      expect(await errorOf(put({ url: own.url + path, credential }))).toMatch(
        /^url: .*git repository.*git\+/,
      );
    },
  );

  it('what cannot work is refused, and what was saved stays', async () => {
    await put({ url: own.url, credential });
    expect(await errorOf(put({ url: `${own.url}/git/corp/net/aws` }))).toMatch(
      /^url: .*no module registry.*git\+/,
    );
    expect(await errorOf(put({ url: own.url, credential: 'wrong' }))).toMatch(/^credential: .*refused/);
    const tried = { url: own.gitUrl, try_module: 'net/aws' };
    expect(await errorOf(put({ ...tried, credential: 'wrong' }))).toMatch(/^credential: .*refused/);
    expect(await errorOf(put({ ...tried, try_module: 'nett/aws' }))).toMatch(
      /^try_module: .*no module corp\/nett\/aws/,
    );
    expect(await errorOf(put({ ...tried, try_module: 'other/net/aws' }))).toMatch(
      /^try_module: .*name\/provider/,
    );
    expect((await versionsFor(org)).versions).toEqual(['1.0.0']);
  });

  it('the answer says what was found, and warns of what may pass', async () => {
    const trialOf = async (body) => (await put({ credential, ...body })).trial;
    expect(await trialOf({ url: CLOSED_URL })).toEqual({
      ok: false,
      message: expect.stringContaining('ECONNREFUSED'),
    });
    expect(await trialOf({ url: own.gitUrl, credential: 'wrong' })).toMatchObject({ ok: false });
    expect(await trialOf({ url: own.gitUrl })).toEqual({
      ok: true,
      message: expect.stringContaining('no module was tried'),
    });
    expect(await trialOf({ url: own.gitUrl, try_module: 'corp/net/aws' })).toEqual({
      ok: true,
      message: 'It has corp/net/aws 1.0.0.',
    });
    await versionsFor(org);
    expect(await trialOf({ url: `${own.gitUrl}-typo` })).toEqual({
      ok: false,
      message: expect.stringContaining('no module corp/net/aws'),
    });
  });

  it('a monorepo is tried by its folder and tags, and a bad template is refused with an example', async () => {
    const host = await fakeRegistry({ 'corp/all/git': { 'net@1.2': { 'modules/net/main.tf': '' } } });
    const url = `git+${host.url}/git/corp/all/git//modules/{name}?ref={name}@{version}`;
    expect(await errorOf(put({ url: url.replace('{version}', 'main') }))).toMatch(
      /^url: .*such as git\+https:.*needs \{version\} once/,
    );
    expect(await errorOf(put({ url, try_module: 'dns/aws' }))).toMatch(/^try_module: .*"dns@1.0.0"/);
    expect((await put({ url, try_module: 'net/aws' })).trial.message).toBe('It has corp/net/aws 1.2.0.');
  });

  it('the stored credential goes to no other host', async () => {
    const other = await fakeRegistry();
    await put({ url: own.url, credential });
    expect(await errorOf(put({ url: other.url }))).toMatch(/another host/);
    expect(other.requests).toEqual([]);
  });
});
