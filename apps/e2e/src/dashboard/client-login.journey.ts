import { createOrg } from '@forkless/contracts';
import { workspace } from '@forkless/testing';
import { startClientLogin } from '../fixtures/client-login';
import { button, copy, open, openTab, press, sees } from './fixtures/actions';
import { organization, signedIn } from './fixtures/people';
import { stack } from './fixtures/stack';

export function clientLogin() {
  it("runs terraform login from the copied lines, and offers the named host's organization", async () => {
    const { owner, api } = await organization('consent-first');
    await api(createOrg, { body: { slug: 'consent-named' } });
    const host = 'consent-named.forkless.localhost';
    const page = await signedIn(owner);
    await open(page, '/orgs/consent-named/start');
    expect(await copy(page, '~/.terraformrc')).toContain('"login.v1"');
    await openTab(page, 'Login');
    const ws = workspace('terraform', {
      cliConfig: await copy(page, '~/.terraformrc'),
      files: { 'main.tf': `module "hello" { source = "${host}/forkless/hello/null" }` },
    });
    expect(await copy(page, 'Terminal')).toBe(`mkdir -p ~/.terraform.d\nterraform login ${host}\n`);

    const login = await startClientLogin('terraform', ws, host);
    await open(page, login.consentUrl);
    const choice = page.getByLabel('Organization');
    expect(await choice.inputValue()).toBe('consent-named');
    await choice.selectOption('consent-first');
    await sees(page, `${host} takes only tokens of consent-named`);
    await choice.selectOption('consent-named');
    await page.route('**/favicon.ico', (route) => route.fulfill({ status: 204 }));
    await press(page, 'Allow');
    expect(await login.exited).toBe(0);
    await ws.ok('get');
  });

  it('chooses no other organization for someone whose role allows no token in the named one', async () => {
    const { add } = await organization('consent-audited');
    const auditor = await add('auditor');
    await auditor.api(createOrg, { body: { slug: 'consent-own' } });
    const discovery = await fetch(`${stack.forkless.url}/_/consent-audited/.well-known/terraform.json`);
    const consent = new URL((await discovery.json())['login.v1'].authz);
    const request = {
      client_id: 'terraform-cli',
      response_type: 'code',
      redirect_uri: 'http://localhost:10001/login',
      code_challenge: 'c'.repeat(43),
      code_challenge_method: 'S256',
    };
    for (const [name, value] of Object.entries(request)) consent.searchParams.set(name, value);

    const page = await signedIn(auditor);
    await open(page, consent.href);
    expect(await page.getByLabel('Organization').inputValue()).toBe('');
    await sees(page, 'Your role in consent-audited is auditor');
    expect(await button(page, 'Allow').isDisabled()).toBe(true);
  });
}
