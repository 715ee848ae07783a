import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type ApiClient,
  approveLogin,
  checkLoginRequest,
  createClient,
  createOrg,
  getCurrentToken,
  signUp,
} from '@forkless/contracts';
import {
  type Client,
  clients,
  type Forkless,
  onCleanUp,
  startForkless,
  tempDir,
  toolPath,
  waitFor,
  workspace,
} from '@forkless/testing';

const HOST = 'registry.forkless.localhost';

let forkless: Forkless;
let person: ApiClient;
const clientFor = (token?: string) => createClient({ baseUrl: `${forkless.url}/api/v1`, token });

beforeAll(async () => {
  forkless = await startForkless();
  const session = await clientFor()(signUp, {
    body: { email: 'ada@example.com', password: 'correct horse battery' },
  });
  person = clientFor(session.token);
  for (const slug of ['acme', 'globex']) await person(createOrg, { body: { slug } });
});

/** Runs `login` up to where it sends the person to the consent page. */
async function startLogin(client: Client) {
  const discovery = await (await fetch(`${forkless.url}/_/registry/.well-known/terraform.json`)).json();
  const ws = workspace(client, {
    files: { 'main.tf': `module "hello" {\n  source = "${HOST}/forkless/hello/null"\n}\n` },
    cliConfig: `host "${HOST}" {
  services = {
    "modules.v1" = "${forkless.url}/_/registry/v1/modules/"
    "login.v1" = {
${Object.entries(discovery['login.v1'])
  .map(([name, value]) => `      ${name} = ${JSON.stringify(value)}`)
  .join('\n')}
    }
  }
}\n`,
  });
  mkdirSync(join(ws.home, '.terraform.d'));
  // With an empty PATH it finds no browser to open, and prints the address.
  const child = spawn(toolPath(client), ['login', HOST], {
    cwd: ws.dir,
    env: { ...ws.env, TF_INPUT: '1', PATH: tempDir() },
  });
  onCleanUp(() => child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const closed = once(child, 'close');
  child.stdin.end('yes\n');
  await waitFor(() => /authorize\?\S+\s/.test(output) || child.exitCode !== null);
  expect(output).toContain(`${forkless.dashboardUrl}/login/authorize?`);
  const request = Object.fromEntries(new URL(/http\S+authorize\?\S+/.exec(output)![0]).searchParams) as never;
  return { ws, request, closed, credentials: join(ws.home, '.terraform.d/credentials.tfrc.json') };
}

it.each(clients)('%s login stores a download token of the chosen organization', async (client) => {
  const { ws, request, closed, credentials } = await startLogin(client);
  const { organizations } = await person(checkLoginRequest, { body: { request } });
  expect(organizations.map(({ slug }) => slug)).toEqual(['acme', 'globex']);
  const approved = await person(approveLogin, { params: { org: 'globex' }, body: { request } });
  // The client may close its callback server before it has answered.
  await fetch(approved.redirect_url).catch(() => undefined);
  expect(await closed).toEqual([0, null]);

  const { token } = JSON.parse(readFileSync(credentials, 'utf8')).credentials[HOST];
  expect(await clientFor(token)(getCurrentToken, {})).toMatchObject({
    organization: { slug: 'globex' },
    scopes: ['download'],
  });
  await ws.ok('get');
  const manifest = readFileSync(join(ws.dir, '.terraform/modules/hello/compliancetf-manifest.json'), 'utf8');
  expect(JSON.parse(manifest).organization).toBe('globex');
});
