import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type ApiClient,
  approveLogin,
  checkLoginRequest,
  createClient,
  createOrg,
  createToken,
  getCurrentToken,
  signUp,
} from '@forkless/contracts';
import { clients, type Forkless, run, startForkless, toolPath, workspace } from '@forkless/testing';
import { startClientLogin } from './fixtures/client-login';
import { commandLine } from './fixtures/command-line';

const HOST = 'registry.forkless.localhost';

let forkless: Forkless;
let person: ApiClient;
let cliConfig: string;
const clientFor = (token?: string) => createClient({ baseUrl: `${forkless.url}/api/v1`, token });

beforeAll(async () => {
  forkless = await startForkless();
  const session = await clientFor()(signUp, {
    body: { email: 'ada@example.com', password: 'correct horse battery' },
  });
  person = clientFor(session.token);
  for (const slug of ['acme', 'globex']) await person(createOrg, { body: { slug } });
  cliConfig = await hostBlocks();
});

/** What `forkless login` writes, without the credentials blocks that the clients' own login asks you to remove. */
async function hostBlocks() {
  const { token } = await person(createToken, { params: { org: 'acme' }, body: { name: 'laptop' } });
  const cli = commandLine();
  await cli.run('login', forkless.url, '--token', token, '--mirror');
  const written = readFileSync(join(cli.env.HOME, '.terraform.d/forkless.tfrc'), 'utf8');
  return written.replace(/^credentials [^}]*}/gm, '');
}

it.each(clients)('%s login stores a download token of the chosen organization', async (client) => {
  const ws = workspace(client, {
    files: { 'main.tf': `module "hello" {\n  source = "${HOST}/forkless/hello/null"\n}\n` },
    cliConfig,
  });
  const { consentUrl, request, exited } = await startClientLogin(client, ws, HOST);
  expect(consentUrl).toContain(`${forkless.dashboardUrl}/login/authorize?`);
  const { organizations } = await person(checkLoginRequest, { body: { request } });
  expect(organizations.map(({ slug }) => slug)).toEqual(['acme', 'globex']);
  const approved = await person(approveLogin, { params: { org: 'globex' }, body: { request } });
  // The client may close its callback server before it has answered.
  await fetch(approved.redirect_url).catch(() => undefined);
  expect(await exited).toBe(0);

  const credentials = join(ws.home, '.terraform.d/credentials.tfrc.json');
  const { token } = JSON.parse(readFileSync(credentials, 'utf8')).credentials[HOST];
  expect(await clientFor(token)(getCurrentToken, {})).toMatchObject({
    organization: { slug: 'globex' },
    scopes: ['download'],
  });
  await ws.ok('get');
  const manifest = readFileSync(join(ws.dir, '.terraform/modules/hello/compliancetf-manifest.json'), 'utf8');
  expect(JSON.parse(manifest).organization).toBe('globex');
});

it('has the login service in every host block that forkless login writes', () => {
  const blocks = cliConfig.split(/^host /m).slice(1);
  expect(blocks.length).toBeGreaterThan(3);
  expect(blocks.filter((block) => !block.includes('"login.v1"'))).toEqual([]);
});

it("works with the first start's lines, also where an earlier instance left its token", async () => {
  const log = forkless.server.log();
  const ws = workspace('tofu', {
    cliConfig: /^host "[^]*?^}$/m.exec(log)![0],
    netrc: forkless.netrc('fkl_old'),
  });
  const pasted = /need no internet:\n([^]*?)\nFor sources/.exec(log)![1];
  const script = `terraform() { "${toolPath('terraform')}" "$@"; }\n${pasted}`;
  expect(await run('sh', ['-ec', script], { env: ws.env })).toMatchObject({ code: 0 });
  expect(readFileSync(join(ws.home, '.netrc'), 'utf8')).toContain(forkless.netrc('fkl_old'));
  await startClientLogin('tofu', ws, HOST);
});
