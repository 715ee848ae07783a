import { sha256 } from '@forkless/artifact';
import * as routes from '@forkless/contracts';
import { parseRemoteSource, readRemote } from '@forkless/module-source';
import { ModuleStore } from '@forkless/module-store';
import { fakeRegistry, gitUpstream, waitFor } from '@forkless/testing';
import { LOGGER } from '../core';
import { calling, job, registry } from '../publishing/fixtures/registry';

const credential = 'the-hosts-credential';
const onDisk = gitUpstream({ 'corp/job/git': { main: job('disk') } });
const GITHUB = 'github.com/pub/terraform-null-job?ref=v1.0.0';
let world: Awaited<ReturnType<typeof registry>>;
let count = 0;

beforeAll(async () => {
  world = await registry(
    { 'pub/job/null': { '1.0.0': job('public') } },
    { FORKLESS_PRIVATE_NETWORKS: '127.0.0.1/32', FORKLESS_LOCAL_UPSTREAM_DIRS: onDisk.dir },
  );
});

/** A new public module that calls the source. */
function wrapperOf(source: string): string {
  const module = `pub/wrapper${count++}/null`;
  world.upstream.publish(module, '1.0.0', calling(source));
  return `${module}@1.0.0`;
}

async function setUp() {
  const org = await world.organization();
  const server = await fakeRegistry({ 'corp/job/git': { main: job('first') } }, { token: credential });
  const params = { ...org.params, host: new URL(server.url).host };
  return {
    ...org,
    server,
    host: params.host,
    repository: `git::${server.url}/git/corp/job/git`,
    archive: `${server.url}/files/corp/job/git/main/module.tar.gz`,
    allow: (body: object = { credential }) => org.api(routes.putSourceHost, { params, body }),
    forbid: () => org.api(routes.deleteSourceHost, { params }),
    pins: async () => (await org.api(routes.listSourcePins, org)).items,
    repin: (body = {}) => org.api(routes.repinSources, { params: org.params, body }),
    /** The nested module's input, or why there is none. */
    async inner(release: string) {
      const { refusal, manifest, text } = await org.download(release);
      const { vendored: [copy] = [], unpatched_calls: [left] = [] } = manifest?.build ?? {};
      return refusal ?? left?.reason ?? /input = "(\w+)"/.exec(text(`${copy.path}/main.tf`))[1];
    },
  };
}

it("fetches from a host only while it is allowed, with the host's credential, and for no other tenant", async () => {
  const org = await setUp();
  const wrapper = wrapperOf(`${org.repository.replace('://', '://me:in-the-source@')}?ref=main`);
  expect(await org.inner(wrapper)).toContain(`from ${org.host}, an admin can allow`);
  expect(org.server.requests).toEqual([]);
  await org.allow({});
  expect(await org.inner(wrapper)).toContain('given a credential');
  await org.allow();
  expect(await org.allow({})).toMatchObject({ host: org.host, has_credential: true });
  expect(await org.inner(wrapper)).toBe('first');

  const other = await setUp();
  expect(await other.inner(wrapper)).toContain('an admin can allow');
  expect([await other.pins(), await other.repin()]).toEqual([[], { moved: [], failed: [] }]);

  const { db } = world.t;
  const stored = [db.build, db.sourcePin, db.sourceHost, db.packagePin, db.auditEvent, db.download];
  const rows = await Promise.all(stored.map((table) => (table as typeof db.build).findMany()));
  expect(JSON.stringify(rows)).not.toMatch(new RegExp(`in-the-source|${credential}`));

  const [{ id }] = await org.pins();
  await org.forbid();
  expect([await org.pins(), await org.inner(wrapper)]).toEqual([
    [],
    expect.stringContaining('an admin can allow'),
  ]);
  expect((await org.audited('source_host')).at(-1)).toBe(`source_host.delete ${org.host}`);
  await world.t.app.get(ModuleStore).deleteOrphans(new Date(0));
  expect(await db.packagePin.count({ where: { source: id } })).toBe(0);
});

it('keeps a ref and an archive as they were first fetched, until an admin re-pins them', async () => {
  const org = await setUp();
  await org.allow();
  const sources = [`${org.repository}?ref=main`, org.archive, `${org.archive}?token=in-the-source`];
  const inners = () => Promise.all(sources.map((source) => org.inner(wrapperOf(source))));
  expect(await inners()).toEqual(['first', 'first', 'first']);
  expect(JSON.stringify(await world.t.db.sourcePin.findMany())).not.toContain('in-the-source');
  org.server.publish('corp/job/git', 'main', job('moved'));
  org.server.fault = 'down';
  expect(await inners()).toEqual(['first', 'first', 'first']);
  expect(await org.repin({ source: org.repository })).toMatchObject({ moved: [], failed: [{ ref: 'main' }] });

  org.server.fault = null;
  const { moved } = await org.repin();
  expect(moved.map(({ to }) => to?.length ?? 0).sort()).toEqual([0, 40, 71]);
  expect(await inners()).toEqual(['moved', 'moved', 'moved']);
  expect(await org.audited('source_pins')).toHaveLength(2);
  await expect(org.repin({ source: 'other' })).rejects.toThrow();
});

it('fetches a lost copy again by its commit', async () => {
  const org = await setUp();
  await org.allow();
  org.server.publish('corp/job/git', 'kept', job('first'));
  await org.inner(wrapperOf(`${org.repository}?ref=main`));
  org.server.publish('corp/job/git', 'main', job('moved'));
  const { settings, db, app } = world.t;
  const store = new ModuleStore({ settings, db, logger: app.get(LOGGER) });
  const [{ id }] = await org.pins();
  await store.blobs.delete(
    'packages',
    (await db.packagePin.findFirstOrThrow({ where: { source: id } })).blobDigest,
  );
  const { fetched } = await store.sourcePins.get(
    org.id,
    readRemote(parseRemoteSource(`${org.repository}?ref=main`)) as never,
  );
  expect(Buffer.from(fetched.files.get('main.tf').content).toString()).toContain('"first"');
});

it('checks a checksum, names a missing ref, and stores no passing fault', async () => {
  const org = await setUp();
  await org.allow();
  const bytes = await (
    await fetch(org.archive, { headers: { authorization: `Bearer ${credential}` } })
  ).arrayBuffer();
  expect(await org.inner(wrapperOf(`${org.archive}?checksum=sha256:${sha256(Buffer.from(bytes))}`))).toBe(
    'first',
  );
  expect(await org.inner(wrapperOf(`${org.archive}?checksum=md5:${'0'.repeat(32)}`))).toContain(
    "does not match the source's checksum",
  );
  expect(await org.inner(wrapperOf(`${org.repository}?ref=gone`))).toContain('no branch, tag or commit');

  const wrapper = wrapperOf(`${org.repository}?ref=main`);
  org.server.fault = 'down';
  expect((await org.download(wrapper)).status).toBe(502);
  org.server.fault = null;
  expect(await org.inner(wrapper)).toBe('first');
});

it.each(['https:', '*.example.com', 'me:pw@example.com', '127.0.0.2', 'example.com:99999'])(
  'does not allow %s',
  async (host) => {
    const { api, params } = await world.organization();
    await expect(api(routes.putSourceHost, { params: { ...params, host }, body: {} })).rejects.toMatchObject({
      problem: { status: 400 },
    });
  },
);

it('reads a repository on disk only in the folders that the operator lists', async () => {
  const org = await setUp();
  expect(await org.inner(wrapperOf(`git::file://${onDisk.dir}/corp/job/git?ref=main`))).toBe('disk');
  expect(await org.inner(wrapperOf(`git::file://${org.server.dir}/corp/job/git?ref=main`))).toContain(
    'FORKLESS_LOCAL_UPSTREAM_DIRS',
  );
});

it("takes a source in the organization's template for that module, with no host allowed", async () => {
  const org = await setUp();
  org.server.publish('corp/job/git', 'job/v1.0.0', { 'modules/job/main.tf': job('covered')['main.tf'] });
  const url = `git+${org.server.url}/git/corp/job/git//modules/{name}?ref={name}/v{version}`;
  await org.api(routes.putUpstream, {
    params: { ...org.params, namespace: 'corp' },
    body: { url, credential },
  });
  const { vendored } = await org.download(wrapperOf(`${org.repository}//modules/job?ref=job/v1.0.0`));
  expect(vendored).toEqual(['corp/job/null@1.0.0']);
});

it('counts a GitHub call as a use of its version, and refuses it once that is withdrawn', async () => {
  const org = await setUp();
  const wrapper = wrapperOf(GITHUB);
  const params = org.at('pub/job/null@1.0.0');
  expect(await org.inner(wrapper)).toBe('public');
  await waitFor(async () => (await org.api(routes.listVersionUsers, { params })).items.length === 1);
  await org.api(routes.putVersionNotice, { params, body: { status: 'withdrawn', reason: 'It leaks.' } });
  expect(await org.inner(wrapper)).toContain('is withdrawn: It leaks.');
});

it('does not take a GitHub call for a published module of that address', async () => {
  const org = await setUp();
  await org.publish('pub/job/null@1.0.0', job('ours'), { shadow: true });
  expect(await org.inner(wrapperOf(GITHUB))).toContain('may be another module');
});
