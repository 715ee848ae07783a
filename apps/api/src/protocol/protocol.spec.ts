import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { enforceBaseline, putBaselineDraft } from '@forkless/contracts';
import { parseAddress } from '@forkless/model';
import { ModuleStore } from '@forkless/module-store';
import { fakeRegistry } from '@forkless/testing';
import fc from 'fast-check';
import { ArchiveTickets } from '../core';
import { testApi } from '../fixtures/test-api';
import { DownloadLog } from './download-log';
import { unreadableLocation } from './send-refusal';

const BUILD = '01900000-0000-7000-8000-000000000000';
let t;
let org;
let upstream;

beforeAll(async () => {
  const files = { 'main.tf': '' };
  upstream = await fakeRegistry({
    'acme/db/aws': { '1.0.0': files, '1.1.0': files, '2.0.0': files },
    'acme/queue/aws': { '1.0.0': files },
  });
  t = await testApi({ FORKLESS_UPSTREAM: upstream.url });
});
beforeEach(async () => {
  org = await t.createOrg();
});

/** Not `fetch`, which will not send another `Host`. */
const ask = (path, headers = {}) =>
  new Promise((resolve, reject) => {
    get(t.url + path, { headers: { authorization: `Bearer ${org.token}`, ...headers } }, async (response) => {
      const { statusCode: status, statusMessage: reason, headers } = response;
      resolve({ status, reason, headers, body: await text(response) });
    }).on('error', reject);
  });

async function enforce(draft) {
  await org.api(putBaselineDraft, { params: org.params, body: { rules: [], ...draft } });
  await org.api(enforceBaseline, { params: org.params });
}

const records = () => t.db.download.findMany({ where: { organizationId: org.id }, orderBy: { id: 'asc' } });

it('announces its services relative to the way that it was asked', async () => {
  const services = async (prefix) => JSON.parse((await ask(`${prefix}/.well-known/terraform.json`)).body);
  expect(await services('')).toMatchObject({
    'modules.v1': '/v1/modules/',
    'login.v1': { client: 'terraform-cli' },
  });
  expect(await services('/_/soc2')).toMatchObject({ 'modules.v1': '/_/soc2/v1/modules/' });
});

it('finds the host in the path, else in the Host header', async () => {
  const path = '/acme/db/aws?add_rules=nope';
  await ask(path);
  await ask(path, { host: 'SOC2.forkless.localhost.:443' });
  await ask(path, { host: `${org.slug}.forkless.localhost` });
  await ask(path, { host: 'soc2.forkless.localhost.example.com' });
  await ask(`/_/GDPR${path}`, { host: 'soc2.forkless.localhost' });
  expect((await records()).map(({ host }) => host)).toEqual([
    'registry',
    'soc2',
    org.slug,
    'registry',
    'gdpr',
  ]);
});

it("refuses another organization's host in the reason phrase", async () => {
  const { slug } = await t.createOrg();
  expect(await ask(`/_/${slug}/v1/modules/acme/db/aws/versions`)).toMatchObject({
    status: 403,
    reason: expect.stringContaining(`This token belongs to organization '${org.slug}'`),
  });
  expect(await records()).toMatchObject([
    { outcome: 'refused', host: slug, form: 'registry', version: null },
  ]);
});

it('lists the versions that the Baseline allows, as soon as it is Enforced', async () => {
  const versions = async () =>
    JSON.parse((await ask('/v1/modules/acme--any/db/aws/versions')).body).modules[0].versions.map(
      (v) => v.version,
    );
  expect(await versions()).toEqual(['2.0.0', '1.1.0', '1.0.0']);
  await enforce({ allowed_modules: [{ module: 'acme/*', versions: '~> 1.0' }] });
  expect(await versions()).toEqual(['1.1.0', '1.0.0']);
  expect(
    await ask('/v1/modules/ACME/DB/aws/v2.0.0/download', { 'user-agent': 'Terraform/1.11.4' }),
  ).toMatchObject({
    status: 403,
    body: expect.stringContaining('does not allow version 2.0.0 of acme/db/aws'),
  });
  expect((await ask('/v1/modules/acme/db/aws/download')).headers.location).toBe(
    '/v1/modules/acme/db/aws/1.1.0/download',
  );
  expect(await records()).toMatchObject([
    {
      outcome: 'refused',
      status: 403,
      module: 'acme/db/aws',
      version: '2.0.0',
      snapshotNumber: 1,
      client: 'Terraform/1.11.4',
    },
  ]);
});

it('records a revoked token and unprintable input, but not a stranger', async () => {
  const { id, token } = await org.createToken();
  await t.db.accessToken.update({ where: { id }, data: { revokedAt: new Date() } });
  expect((await ask('/acme/db/aws', { authorization: `Bearer ${token}` })).status).toBe(401);
  expect((await ask('/acme/db/aws', { authorization: 'Bearer wrong' })).status).toBe(401);
  expect((await ask('/ac%00me/db/aws?version=%00')).status).toBe(400);
  expect(await records()).toMatchObject([
    { tokenId: id, status: 401, reason: expect.stringContaining('revoked') },
    { module: 'ac?me/db/aws', version: '?', status: 400 },
  ]);
});

it('tells a client of a path past the address, and leaves other unknown paths a 404', async () => {
  expect((await ask('/acme/db/aws/modules/x?terraform-get=1')).headers['x-terraform-get']).toMatch(
    /^ERROR 400: .*two slashes/,
  );
  for (const path of ['/api/v1/nothing', '/api/v1/orgs/a/nothing', '/a/b/c/d']) {
    expect(await ask(path)).toMatchObject({ status: 404, body: expect.stringContaining('no such route') });
  }
});

it('never lets echoed input form a source that a client would fetch', () => {
  const piece = fc.constantFrom(
    '/',
    '//',
    ':',
    '::',
    'git',
    '@',
    's3.amazonaws.com/',
    'www.googleapis.com/',
    '\r\n',
    'é',
    ' ',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const location = unreadableLocation({ status: 400, detail: pieces.join('') });
      expect(location).toMatch(/^ERROR 400: [\x20-\x7e]*$/);
      expect(location).not.toMatch(/\/\/|::|@|amazonaws\.com|googleapis\.com/);
    }),
    { seed: 2 },
  );
});

it('refuses an archive URL that was edited or has expired', async () => {
  const tickets = t.app.get(ArchiveTickets);
  const path = (url) => url.slice(t.url.length);
  const fresh = path(tickets.forStored(BUILD, 'record', 'ab'));
  const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() - 301_000);
  const old = path(tickets.forStored(BUILD, 'record', 'ab'));
  clock.mockRestore();
  expect(tickets.read(fresh.split('/')[2])).toEqual({ buildId: BUILD, downloadId: 'record', isStored: true });
  expect(await ask(old)).toMatchObject({ status: 403, body: expect.stringContaining('expired') });
  for (const edited of [
    fresh.replace('7000', '7001'),
    old.replace('/archives/1', '/archives/2'),
    '/archives/x/module.tar.gz',
  ]) {
    expect(await ask(edited)).toMatchObject({
      status: 403,
      body: expect.stringContaining('not made by this server'),
    });
  }
});

it('commits, of one group, only the records whose policy revision is current', async () => {
  await enforce({});
  const { revision } = await t.db.baseline.findUnique({ where: { organizationId: org.id } });
  const facts = {
    organizationId: org.id,
    host: 'registry',
    form: 'url',
    module: 'a/b/c',
    request: '',
    outcome: 'served',
    status: 204,
  };
  const record = (revision) =>
    t.app.get(DownloadLog).record({ ...facts, revision }, { tokenId: null, client: '', ip: '' });
  const ids = await Promise.all([record(revision), record(revision - 1), record(revision)]);
  expect(ids[1]).toBeUndefined();
  expect((await records()).map(({ id }) => id)).toEqual([ids[0], ids[2]]);
});

it('sorts records in the order of their answers, within a millisecond too', async () => {
  const facts = {
    organizationId: org.id,
    revision: 0,
    host: 'registry',
    form: 'url',
    request: '',
    outcome: 'served',
    status: 204,
  };
  const modules = Array.from({ length: 1200 }, (_, index) => `a/b/${index}`);
  const log = t.app.get(DownloadLog);
  await Promise.all(
    modules.map((module) => log.record({ ...facts, module }, { tokenId: null, client: '', ip: '' })),
  );
  expect((await records()).map(({ module }) => module)).toEqual(modules);
});

it('lists a new release as soon as it is known, under the address as the caller spells it', async () => {
  const listing = async (address) =>
    JSON.parse((await ask(`/v1/modules/${address}/versions`)).body).modules[0];
  expect(await listing('acme/queue/aws')).toEqual({
    source: 'acme/queue/aws',
    versions: [{ version: '1.0.0' }],
  });
  expect((await listing('ACME/queue/aws')).source).toBe('ACME/queue/aws');
  upstream.publish('acme/queue/aws', '1.1.0', { 'main.tf': '' });
  // Asking for a version that is not listed renews the list.
  await t.app.get(ModuleStore).versions.resolve(org.id, parseAddress('acme/queue/aws'), '1.1.0');
  expect((await listing('ACME/queue/aws')).versions).toEqual([{ version: '1.1.0' }, { version: '1.0.0' }]);
});

it("obeys another process's Enforce in the very next download", async () => {
  const other = await testApi(t.env);
  const download = () =>
    fetch(`${other.url}/acme/db/aws?version=1.0.0&add_rules=nope`, {
      headers: { authorization: `Bearer ${org.token}` },
    });
  expect((await download()).status).toBe(400);
  // Lets the other process go on believing the policy that it has just read.
  const clock = jest.spyOn(performance, 'now').mockReturnValue(1);
  await download();
  await enforce({ allowed_modules: [{ module: 'other/*' }] });
  const { status } = await download().finally(() => clock.mockRestore());
  expect(status).toBe(403);
  expect((await records()).map(({ snapshotNumber }) => snapshotNumber)).toEqual([null, null, 1]);
});
