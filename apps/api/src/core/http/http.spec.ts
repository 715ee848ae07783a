import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import * as routes from '@forkless/contracts';
import { relayTo, waitFor } from '@forkless/testing';
import { Ajv2020 } from 'ajv/dist/2020';
import { pino } from 'pino';
import { refusalOf, statusOf } from '../../fixtures/refusal-of';
import { type TestApi, testApi, type TestOrg } from '../../fixtures/test-api';
import { RouteTable } from '../routing/route-table';

let t: TestApi;
let org: TestOrg;
const log: string[] = [];

async function post(body: string, headers: object = { 'content-type': 'application/json' }, on = t) {
  const response = await fetch(`${on.url}/api/v1/orgs/${org.slug}/tokens`, {
    method: 'POST',
    headers: { authorization: `Bearer ${org.token}`, ...headers },
    body,
  });
  return {
    headers: response.headers,
    status: response.status,
    ...(response.ok ? {} : await response.json()),
  };
}

beforeAll(async () => {
  t = await testApi({}, pino({ level: 'info' }, { write: (line) => void log.push(line) }));
  org = await t.createOrg();
});

describe('requests', () => {
  it.each(
    [
      ['{"nmae": "ci"}', 400, 'name: is required; nmae: is not a known field'],
      ['{"name": "ci", "scopes": ["root"]}', 400, 'scopes.0: '],
      ['{"name": "a\\u0000b"}', 400, 'name: must not hold a NUL'],
      ['', 400, 'name: is required'],
      ['{"name": ', 400, 'not valid JSON'],
      ['['.repeat(50_000) + ']'.repeat(50_000), 400, 'limit of 32 levels'],
      [`"${'x'.repeat(2 ** 20)}"`, 413, 'limit of 1 MiB'],
    ].map(([body, status, detail]) => ({ body: String(body), status, detail })),
  )('get $status: $detail', async ({ body, status, detail }) => {
    const answer = await post(body);
    expect(answer).toMatchObject({
      type: 'about:blank',
      status,
      detail: expect.stringContaining(String(detail)),
    });
    expect(answer.headers.get('content-type')).toContain('application/problem+json');
  });

  it('may start with a BOM, and must say that they are JSON', async () => {
    expect((await post('\ufeff{"name":\r\n"ci"}')).status).toBe(201);
    expect(await post('{"name": "ci"}', {})).toMatchObject({
      status: 415,
      detail: expect.stringContaining('application/json'),
    });
  });

  it.each([
    ['/api/v1/no/such/route/at/all', 404, 'no such route'],
    ['/api/v1/orgs/%zz', 400, 'malformed'],
    [`/api/v1/orgs/${'x'.repeat(600)}`, 414, 'limit of 512'],
  ])('for a bad path get problem details (%#)', async (path, status, detail) => {
    expect(await (await fetch(t.url + path)).json()).toMatchObject({
      status,
      detail: expect.stringContaining(detail),
    });
  });

  it('are limited for each real token, and by address for the rest', async () => {
    const limited = await testApi({ ...t.env, FORKLESS_REQUESTS_PER_MINUTE: '3' });
    const ask = (token: string) => limited.client(token)(routes.getInstance, {});
    await ask(org.token);
    await ask('fkl_made_up_1');
    await ask('fkl_made_up_2');
    expect(await statusOf(ask('fkl_made_up_3'))).toBe(429);
    await Promise.all([1, 2, 3].map(() => ask(org.token)));
    const refused = await post('{}', undefined, limited);
    expect(refused.detail).toContain('limit of 3 requests a minute');
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await fetch(`${limited.url}/healthz`)).status).toBe(200);
  });

  it('are counted afresh each minute', async () => {
    const limited = await testApi({ ...t.env, FORKLESS_REQUESTS_PER_MINUTE: '1' });
    const start = Date.now();
    const clock = jest.spyOn(Date, 'now');
    const answers = [];
    for (const elapsed of [0, 20_000, 60_000]) {
      clock.mockReturnValue(start + elapsed);
      const { status, headers } = await fetch(limited.url);
      answers.push([status, headers.get('retry-after')]);
    }
    clock.mockRestore();
    expect(answers).toEqual([
      [200, null],
      [429, '40'],
      [200, null],
    ]);
  });

  it('come from the address that a trusted proxy names, and no other', async () => {
    const proxied = await testApi({ ...t.env, FORKLESS_TRUSTED_PROXIES: '127.0.0.0/8' });
    const recorded = async (on: TestApi) => {
      await post(
        '{"name": "ci"}',
        { 'content-type': 'application/json', 'x-forwarded-for': '198.51.100.1, 192.0.2.7' },
        on,
      );
      return (await org.api(routes.listAuditEvents, org)).items[0].ip;
    };
    expect([await recorded(proxied), await recorded(t)]).toEqual(['192.0.2.7', '127.0.0.1']);
  });
});

describe('operation', () => {
  it('logs failures and changes by request id, with no secret, and no routine read', async () => {
    log.length = 0;
    await org.api(routes.listTokens, org);
    await fetch(`${t.url}/archives/secret-in-path/secret-in-path/x.tar.gz?secret-in-query`);
    await statusOf(
      t.client()(routes.signIn, { body: { email: 'a@example.com', password: 'secret-password' } }),
    );
    const { headers } = await post('{"name": "ci"}');
    await waitFor(() => log.length >= 3);
    expect(log).toHaveLength(3);
    expect(JSON.parse(log[2])).toMatchObject({
      request_id: headers.get('x-request-id'),
      route: '/api/v1/orgs/:org/tokens',
      status: 201,
    });
    expect(log.join()).not.toMatch(/secret-|fkl_/);
  });

  it('gives metrics to this machine, or for the token', async () => {
    const guarded = await testApi({ ...t.env, FORKLESS_METRICS_TOKEN: 'scraper' });
    const read = (on: TestApi, headers = {}) => fetch(`${on.url}/metrics`, { headers });
    await org.api(routes.getOrg, org);
    expect(await (await read(t)).text()).toContain(
      'forkless_http_request_duration_seconds_count{method="GET",route="/api/v1/orgs/:org",status="200"} 1',
    );
    const answers = [
      read(t, { 'x-forwarded-for': '192.0.2.7' }),
      read(guarded),
      read(guarded, { authorization: 'Bearer scraper' }),
    ];
    expect((await Promise.all(answers)).map(({ status }) => status)).toEqual([401, 401, 200]);
  });

  it('describes every route in OpenAPI, with schemas that compile', async () => {
    const document = await (await fetch(`${t.url}/api/v1/openapi.json`)).json();
    const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(document, 'api');
    const refs = [...JSON.stringify(document).matchAll(/"\$ref":"([^"]+)"/g)].map(([, ref]) => ref);
    expect([...new Set(refs)].filter((ref) => !ajv.getSchema(`api${ref}`))).toEqual([]);
    const { requestBody, security } = document.paths['/orgs/{org}/tokens'].post;
    const accepts = ajv.compile(requestBody.content['application/json'].schema);
    expect([accepts({ name: 'ci' }), accepts({}), security]).toEqual([
      true,
      false,
      [{ bearer: ['tokens:own'] }],
    ]);
    const ids = Object.values<object>(document.paths).flatMap((path) =>
      Object.values(path).map(({ operationId }) => operationId),
    );
    expect(new Set(ids).size).toBe(t.app.get(RouteTable).routes.length);
  });

  it('finishes the request in flight before it stops', async () => {
    const draining = await testApi(t.env);
    const arrived = once(draining.app.getHttpServer(), 'request');
    const headers = { authorization: `Bearer ${org.token}`, 'content-type': 'application/json' };
    const slow = request(`${draining.url}/api/v1/orgs/${org.slug}/tokens`, {
      method: 'POST',
      headers,
      agent: new Agent({ keepAlive: true }),
    });
    slow.write('{"name": ');
    await arrived;
    const stopped = draining.stop();
    await waitFor(() => !draining.app.getHttpServer().listening);
    slow.end('"made while draining"}');
    const [response] = await once(slow, 'response');
    expect(JSON.parse(await text(response)).name).toBe('made while draining');
    await stopped;
  });

  it('is not ready without a worker', async () => {
    expect(await (await fetch(`${t.url}/readyz`)).json()).toMatchObject({
      status: 503,
      detail: expect.stringContaining('worker'),
    });
    await t.db.workerHeartbeat.create({ data: { id: org.id, seenAt: new Date() } });
    expect((await fetch(`${t.url}/readyz`)).status).toBe(200);
  });

  it('answers 503 while the database is away, and recovers', async () => {
    const relay = await relayTo(t.env.DATABASE_URL);
    const own = await testApi({ DATABASE_URL: relay.url, FORKLESS_LOG_LEVEL: 'silent' });
    const { api, params, addMember } = await own.createOrg();
    const member = await addMember('member');
    relay.cut();

    const signUp = own.client()(routes.signUp, {
      body: { email: 'a@example.com', password: 'long enough now' },
    });
    const calls = [signUp, api(routes.getOrg, { params }), member.api(routes.getOrg, { params })];
    for (const problem of await Promise.all(calls.map(refusalOf))) expect(problem.status).toBe(503);
    expect([(await fetch(`${own.url}/healthz`)).status, (await fetch(`${own.url}/readyz`)).status]).toEqual([
      200, 503,
    ]);

    await relay.mend();
    expect((await api(routes.getOrg, { params })).slug).toBe(params.org);
  });
});
