import {
  createOrg,
  createToken,
  enforceBaseline,
  putRuleset,
  requestWaiver,
  updateMe,
} from '@forkless/contracts';
import { fill, heading, navigate, open, press, row, sees } from './fixtures/actions';
import { organization, signedIn } from './fixtures/people';

export function longLists() {
  it('comes back to the same page of a list, and starts again for another filter', async () => {
    const { api, params, at, owner } = await organization('pages');
    for (let count = 0; count < 52; count++)
      await api(createToken, { params, body: { name: `ci ${count}` } });
    const page = await signedIn(owner);
    await open(page, at('/audit'));
    await press(page, 'Next');
    await row(page, 'ci 20').waitFor();
    await press(page, 'Next');
    await row(page, 'pipeline').waitFor();
    await navigate(page, 'Settings');
    await heading(page, 'Settings');
    await page.goBack();
    await sees(page, 'Page 3');
    await row(page, 'pipeline').waitFor();

    await open(page, page.url());
    await press(page, 'Previous');
    await row(page, 'ci 20').waitFor();
    await fill(page, { Action: 'token.create' });
    await row(page, 'ci 51').waitFor();
    await sees(page, 'Page 1');
  });

  it('scrolls the switcher to the last of 30 organizations', async () => {
    const { api, at, owner } = await organization('many');
    for (let count = 1; count < 30; count++) await api(createOrg, { body: { slug: `many-${count}` } });
    const page = await signedIn(owner);
    await open(page, at('/settings'));
    await page.getByRole('button', { name: 'switch organization' }).click();
    await page.getByRole('menuitem').first().hover();
    const menu = (await page.getByRole('menu').boundingBox())!;
    expect(menu.y + menu.height).toBeLessThanOrEqual(page.viewportSize()!.height);
    await page.getByRole('menuitem', { name: 'New organization' }).click();
    await heading(page, 'Create an organization');
  });

  it('keeps every column in view beside long text', async () => {
    const org = await organization('verbose');
    const { api, params } = org;
    const [long, rule] = ['W'.repeat(100), 'provisioner_remove_blocks'];
    await org.enforce(rule);
    await org.invite('member', `${long}@verbose.example`);
    await org.download(`${'w'.repeat(60)}/${'w'.repeat(60)}/aws?add_rules=${long}`);
    await api(updateMe, { body: { name: long } });
    await api(createToken, { params, body: { name: long } });
    await api(enforceBaseline, { params, body: { note: long } });
    await api(putRuleset, {
      params: { ...params, name: 'w'.repeat(40) },
      body: { description: long, rules: [{ rule }] },
    });
    await api(requestWaiver, {
      params,
      body: { target: rule, modules: [`${long}/*`], reason: long, expires_at: '2999-01-01' },
    });

    const page = await signedIn(org.owner);
    const overflows = {};
    await open(page, org.at('/settings'));
    for (const name of ['Waivers', 'Tokens', 'Members', 'Rulesets', 'Downloads', 'Audit log', 'Baseline']) {
      await navigate(page, name);
      await heading(page, name);
      if (name === 'Baseline') await page.getByRole('tab', { name: 'History' }).click();
      await page.locator('tbody tr', { hasText: /w{40}/i }).first().waitFor();
      for (const width of [1000, 1280]) {
        await page.setViewportSize({ width, height: 720 });
        const hidden = await page
          .locator('table')
          .evaluateAll((tables) =>
            tables.map(({ parentElement: frame }) => frame!.scrollWidth - frame!.clientWidth),
          );
        if (hidden.some(Boolean)) overflows[`${name} at ${width}`] = hidden;
      }
    }
    expect(overflows).toEqual({});
  });
}
