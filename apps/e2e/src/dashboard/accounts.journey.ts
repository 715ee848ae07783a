import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onCleanUp, toolPath, waitFor, workspace, writeFiles } from '@forkless/testing';
import { confirm, copy, fill, heading, hydrated, open, pick, press, row, sees } from './fixtures/actions';
import { organization, PASSWORD, signedIn } from './fixtures/people';
import { expectRefusal, newPage, stack } from './fixtures/stack';

async function signInByOidc(account, path) {
  stack.identity.account = account;
  const page = await newPage();
  await open(page, path);
  await press(page, 'Continue with Acme SSO');
  return page;
}

export function accounts() {
  it("sets the first owner's password with the printed link, once, and lets that operator define a host", async () => {
    expectRefusal(401);
    const [link] = /http:\S+\/set-password\S+/.exec(stack.forkless.server.log())!;
    const [page, late] = [await newPage(), await newPage()];
    for (const each of [page, late]) {
      await open(each, link);
      await fill(each, { 'New password': PASSWORD });
    }
    await press(page, 'Set password');
    await heading(page, 'Overview');
    await press(late, 'Set password');
    await sees(late.getByRole('main').getByRole('alert'), 'link');

    await open(page, '/operator/hosts');
    await press(page, 'Define a host');
    await fill(page, { Label: 'inhouse', Name: 'In-house standard' });
    await pick(page, 'Controls', 'rds_db_instance_encryption_at_rest_enabled');
    await page.getByRole('heading', { name: 'Define a framework host' }).click();
    await confirm(page, 'Save');
    const discovery = async () => (await fetch(`${stack.forkless.url}/api/v1/frameworks/inhouse`)).status;
    expect(await discovery()).toBe(200);
    await press(row(page, 'In-house standard'), 'Switch off');
    await confirm(page, 'Switch off');
    await sees(row(page, 'In-house standard'), /^Off$/);
  });

  it('invites someone new, who signs up by the link, and someone known, who then switches organization', async () => {
    const [org, other] = [await organization('hosts-of-guests'), await organization('guests')];
    const owner = await signedIn(org.owner);
    await open(owner, org.at('/members'));
    await press(owner, 'Invite');
    await fill(owner, { Email: 'new@guests.example' });
    await press(owner, 'Make the link');

    const newcomer = await newPage();
    await open(newcomer, await copy(owner, 'Invitation link'));
    await fill(newcomer, { Password: PASSWORD });
    await press(newcomer, 'Create account');
    await newcomer.waitForURL(org.at());

    const known = await newPage();
    await open(known, (await org.invite('auditor', other.owner.email)).url);
    await fill(known, { Password: PASSWORD });
    await press(known, 'Sign in');
    await press(known, 'Accept the invitation');
    await known.waitForURL(org.at());
    await hydrated(known);
    await known.getByRole('button', { name: 'switch organization' }).click();
    await known.getByRole('menuitem', { name: 'guests owner' }).click();
    await known.waitForURL(other.at());
  });

  it('signs in by OIDC, and links an account only by a verified email', async () => {
    const { owner, at } = await organization('federated');
    const unverified = await signInByOidc({ email: owner.email, email_verified: false }, at('/members'));
    await sees(unverified.getByRole('alert'), 'no verified email');
    expect((await unverified.request.get('/api/v1/me')).status()).toBe(401);

    const verified = await signInByOidc({ email: owner.email, email_verified: true }, at('/members'));
    await sees(row(verified, owner.email), 'You');

    const stranger = await signInByOidc({ email: 'new@federated.example', email_verified: true }, '/sign-in');
    await heading(stranger, 'Create an organization');
  });

  it('gives terraform login a token after sign-in and consent', async () => {
    const { owner } = await organization('logins');
    const host = 'registry.forkless.localhost';
    const discovery = await (await fetch(`${stack.forkless.url}/.well-known/terraform.json`)).json();
    const ws = workspace('terraform', {
      cliConfig: `host "${host}" {\n  services = { "login.v1" = ${JSON.stringify(discovery['login.v1']).replace(/"(\w+)":/g, '$1 = ')} }\n}\n`,
    });
    writeFiles(ws.home, { '.terraform.d/.keep': '' });
    const login = spawn(toolPath('terraform'), ['login', host], {
      env: { ...ws.env, TF_INPUT: '1', PATH: '' },
    });
    onCleanUp(() => login.kill());
    const exited = once(login, 'exit');
    let output = '';
    for (const stream of [login.stdout, login.stderr]) stream.on('data', (chunk) => (output += chunk));
    login.stdin.end('yes\n');

    const page = await newPage();
    await open(page, await waitFor(() => /(http:\S+\/login\/authorize\S+)\s/.exec(output)?.[1]));
    await fill(page, { Email: owner.email, Password: PASSWORD });
    await press(page, 'Sign in');
    await sees(page, 'Download modules');
    await page.route('**/favicon.ico', (route) => route.fulfill({ status: 204 }));
    await press(page, 'Allow');
    expect(await exited).toEqual([0, null]);

    const { credentials } = JSON.parse(
      readFileSync(join(ws.home, '.terraform.d/credentials.tfrc.json'), 'utf8'),
    );
    const whose = await fetch(`${stack.forkless.url}/api/v1/token`, {
      headers: { authorization: `Bearer ${credentials[host].token}` },
    });
    expect(await whose.json()).toMatchObject({
      email: owner.email,
      organization: { slug: 'logins' },
      scopes: ['download'],
    });
  });
}
