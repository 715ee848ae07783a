import { get } from 'node:http';
import { json } from 'node:stream/consumers';
import * as routes from '@forkless/contracts';
import { refusalOf } from '../fixtures/refusal-of';
import { testApi } from '../fixtures/test-api';

const VERSIONS = '/v1/modules/a/b/c/versions';
let t;
let org;

beforeAll(async () => {
  t = await testApi();
  org = await t.createOrg('acme');
});

/** Not `fetch`, which will not send another `Host`. */
const loginService = (prefix, headers = {}) =>
  new Promise((resolve, reject) => {
    get(`${t.url}${prefix}/.well-known/terraform.json`, { headers }, async (response) =>
      resolve((await json(response))['login.v1']),
    ).on('error', reject);
  });

const answerTo = async (path, token?) =>
  (await fetch(t.url + path, { headers: token ? { authorization: `Bearer ${token}` } : {} })).text();

it('gives each host the login service that its discovery announces', async () => {
  const { items } = await org.api(routes.listHosts, org);
  for (const host of items.slice(0, 3))
    expect(host.login_service).toEqual(await loginService(`/_/${host.label}`));
});

it.each([
  ['/_/Acme', undefined, 'acme'],
  ['', 'ACME.forkless.localhost.:443', 'acme'],
  ['/_/nobody', 'acme.forkless.localhost', 'nobody'],
  ['/_/soc2', undefined, null],
  ['', 'registry.forkless.localhost', null],
  ['', 'acme.example.com', null],
  ['/_/call%20us', undefined, null],
])('takes a login at "%s" on %s to be for the organization %s', async (prefix, host, expected) => {
  const { authz } = await loginService(prefix, host && { host });
  const request = {
    ...Object.fromEntries(new URL(authz).searchParams),
    client_id: 'terraform-cli',
    response_type: 'code',
    redirect_uri: 'http://localhost:10001/login',
    code_challenge: 'c'.repeat(43),
    code_challenge_method: 'S256',
  };
  const { api } = await org.addMember('auditor');
  expect(await api(routes.checkLoginRequest, { body: { request } })).toMatchObject({
    host_organization: expected,
    organizations: [{ slug: 'acme', role: 'auditor', scopes: [] }],
  });
});

it('advises terraform login only where no stored token would win over it', async () => {
  expect(await answerTo(VERSIONS)).toMatch(/forkless login http.*terraform login/);
  const stale = await answerTo(VERSIONS, 'fkl_stale');
  expect(stale).toMatch(/forkless login http.*TF_TOKEN_.*forkless\.tfrc.*\.terraformrc/);
  expect(stale).not.toContain('terraform login');
  expect(await answerTo('/a/b/c', 'fkl_stale')).toMatch(/\.netrc.*first/);
});

describe('a refused token', () => {
  async function demote(kind, role) {
    const { id, api } = await org.addMember('admin');
    const body = { name: 'ci', kind, scopes: ['download', 'policy:write'] };
    const { token } = await api(routes.createToken, { ...org, body });
    const params = { ...org.params, user_id: id };
    await (role
      ? org.api(routes.updateMember, { params, body: { role } })
      : org.api(routes.removeMember, { params }));
    return token;
  }
  const enforcing = async (token) =>
    (await refusalOf(t.client(token)(routes.enforceBaseline, { params: org.params, body: {} }))).detail;

  it('of a demoted member names the role, and no scope', async () => {
    const token = await demote('personal', 'auditor');
    for (const message of [await answerTo(VERSIONS, token), await enforcing(token)]) {
      expect(message).toMatch(/role in acme is auditor.*Ask an admin/);
      expect(message).not.toContain('scope');
    }
  });

  it('for a service says what became of its maker', async () => {
    expect(await enforcing(await demote('service', 'member'))).toMatch(/maker.*role in acme is member/);
    expect(await enforcing(await demote('service', null))).toMatch(/maker.*left acme/);
  });

  it('names the scope when the role would allow it', async () => {
    const { token } = await org.createToken(['read']);
    expect(await answerTo(VERSIONS, token)).toContain('lacks the download scope');
    expect(await enforcing(token)).toContain('lacks the policy:write scope');
  });
});
