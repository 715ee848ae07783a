// Dependabot's side follows dependabot-core's registry_client.rb and file_parser.rb. Renovate's is what a real one sent.
import { Builds } from '@forkless/builds';
import { enforceBaseline, putBaselineDraft } from '@forkless/contracts';
import { fakeRegistry } from '@forkless/testing';
import { testApi } from '../fixtures/test-api';

const [REQUIRED, ADDED] = ['lifecycle_prevent_destroy_data', 'provisioner_remove_blocks'];
const DEPENDABOT = 'dependabot-core/0.300.0 excon/1.2.5 ruby/3.4.1 (x86_64-linux)';
let t;
let org;

beforeAll(async () => {
  const files = { 'main.tf': '' };
  const upstream = await fakeRegistry({ 'acme/db/aws': { '1.0.0': files, '1.1.0': files, '2.0.0': files } });
  t = await testApi({ FORKLESS_UPSTREAM: upstream.url });
  org = await t.createOrg();
  const body = { rules: [{ rule: REQUIRED }], allowed_modules: [{ module: 'acme/*', versions: '~> 1.0' }] };
  await org.api(putBaselineDraft, { params: org.params, body });
  await org.api(enforceBaseline, { params: org.params });
  // No worker runs here. As for a slow build, the answer is then the URL of the archive to come.
  const builds = t.app.get(Builds);
  jest.spyOn(builds, 'obtain').mockImplementation((spec, purpose) => builds.start(spec, purpose));
});

/** Dependabot's proxy adds the token to every request for the host, and so does a host rule of Renovate's. */
const ask = (url: string | URL, headers = {}) =>
  fetch(url, { headers: { authorization: `Bearer ${org.token}`, ...headers } });

const lastRecord = () => t.db.download.findFirst({ orderBy: { id: 'desc' } });

describe.each([
  ['terraform', 'X-Terraform-Get'],
  ['opentofu', 'X-OpenTofu-Get'],
])("Dependabot's %s ecosystem, on a URL source", (ecosystem, header) => {
  const lookUp = (rest: string, headers = {}) =>
    ask(`${`${t.url}/acme/db/aws${rest}`.split(/(?<!:)\/\//)[0]}?${ecosystem}-get=1`, {
      'user-agent': DEPENDABOT,
      ...headers,
    });

  it.each([
    ['', '1.1.0', ''],
    ['?', '1.1.0', ''],
    ['?version=1.0.0', '1.0.0', ''],
    [`?version=1.0.0&add_rules=${ADDED}`, '1.0.0', `add_rules=${ADDED}`],
    [`?rules=${ADDED}&version=1.0.0`, '1.0.0', `add_rules=${ADDED}`],
    [`?add_rules=${ADDED}&disable=${ADDED}`, '1.1.0', `add_rules=${ADDED}&disable=${ADDED}`],
    ['?mode=warn', '1.1.0', 'mode=warn'],
    ['?fix=true', '1.1.0', 'fix=true'],
    ['?ruleset=', '1.1.0', ''],
    // It drops the query with the submodule's path.
    ['//modules/x?version=1.0.0', '1.1.0', ''],
  ])('gets an archive for "%s", which is what lets it go on', async (rest, version, request) => {
    const location = (await lookUp(rest)).headers.get(header)!;
    expect(location).toMatch(/^http/);
    expect(new URL(location).pathname).toMatch(/\.tar\.gz$/);
    expect(await lastRecord()).toMatchObject({ version, request });
  });

  it.each([
    [`?disable=${REQUIRED}`, 403],
    ['?version=2.0.0', 403],
    ['?ruleset=nope', 400],
    ['?version=2.0.0?terraform-get=1&version=1.0.0', 400],
    [`?add_rules=${ADDED}%3Fterraform-get%3D1`, 400],
  ])('is refused "%s" as any client is', async (rest, status) => {
    const ordinary = await ask(`${t.url}/acme/db/aws${rest}&terraform-get=1`);
    const refusal = (await lookUp(rest)).headers.get(header);
    expect(refusal).toMatch(new RegExp(`^ERROR ${status}: `));
    expect(refusal).toBe(ordinary.headers.get('x-terraform-get'));
  });

  it.each(['', '?version=1.0.0'])(
    'gets the 401 that it reports as a missing token, for "%s"',
    async (rest) => {
      expect((await lookUp(rest, { authorization: '' })).status).toBe(401);
    },
  );
});

describe('in the registry form', () => {
  async function modulesUrl() {
    const services = await (await ask(`${t.url}/.well-known/terraform.json`)).json();
    return new URL(services['modules.v1'], t.url);
  }

  it.each(['acme/db/aws', 'acme--any/db/aws'])('both learn the allowed versions of %s', async (module) => {
    const url = new URL(`${module}/versions`, await modulesUrl());
    const answer = await ask(url, { accept: 'application/json' });
    expect((await answer.json()).modules).toMatchObject([
      { versions: [{ version: '1.1.0' }, { version: '1.0.0' }] },
    ]);
    expect((await ask(url, { authorization: '' })).status).toBe(401);
  });

  it('Dependabot finds an archive where it looks for release notes, and asks no further', async () => {
    const answer = await ask(new URL('acme/db/aws/1.1.0/download', await modulesUrl()));
    expect(answer.status).toBe(204);
    expect(new URL(answer.headers.get('x-terraform-get')!).pathname).toMatch(/\.tar\.gz$/);
  });
});
