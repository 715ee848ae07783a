import { approveWaiver, putRuleset, requestWaiver, stopBaseline } from '@forkless/contracts';
import type { Route } from 'playwright-core';
import {
  button,
  confirm,
  fill,
  heading,
  navigate,
  open,
  openTab,
  press,
  row,
  sees,
} from './fixtures/actions';
import { endBrowserSessions, organization, signedIn } from './fixtures/people';
import { expectOutage, expectRefusal } from './fixtures/stack';

const RULE = 'provisioner_remove_blocks';

async function choose(page, menu, item) {
  await page.getByRole('button', { name: menu }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

export function refusals() {
  it('keeps a refused dialog open, though the refusal takes its button away', async () => {
    expectRefusal(409, 412);
    const { api, params, at, owner, enforce } = await organization('too-late');
    await enforce(RULE);
    const body = { target: RULE, modules: ['acme/*'], reason: 'A migration', expires_at: '2999-01-01' };
    const { id } = await api(requestWaiver, { params, body });
    const page = await signedIn(owner);
    const dialog = page.getByRole('dialog');

    await open(page, at('/waivers'));
    await press(page, 'Reject');
    await fill(page, { Note: 'Too wide' });
    await api(approveWaiver, { params: { ...params, id }, body: {} });
    await press(dialog, 'Reject');
    await sees(row(page, RULE), /^Approved$/);
    await sees(dialog.getByRole('alert'), 'approved');
    expect(await dialog.getByLabel('Note').inputValue()).toBe('Too wide');
    await press(dialog, 'Cancel');

    await navigate(page, 'Baseline');
    await openTab(page, 'History');
    await press(page, 'Stop enforcing');
    await api(stopBaseline, { params, body: {} });
    await press(dialog, 'Stop enforcing');
    await sees(page, 'Nothing is Enforced');
    await sees(dialog.getByRole('alert'), 'nothing was written');
  });

  it('tells of a refusal that names no field on the screen, or comes after its dialog has closed', async () => {
    expectRefusal(400, 409);
    const { api, params, at, owner } = await organization('unseen');
    const page = await signedIn(owner);
    await api(putRuleset, { params: { ...params, name: 'careful' }, body: { rules: [] } });
    await open(page, at('/rulesets/careful'));
    const save = button(page, 'Save ruleset');
    await save.waitFor();
    const errors = [{ field: 'name', message: 'is reserved' }];
    const json = { type: 'about:blank', title: '', status: 400, detail: 'name: is reserved', errors };
    await page.route('**/api/**/rulesets/careful', (route) => route.fulfill({ status: 400, json }));
    await save.click();
    await sees(page.getByRole('alert'), 'Name is reserved');

    await navigate(page, 'Settings');
    await press(page, 'Leave');
    const held = new Promise<Route>((hold) => void page.route('**/api/v1/me/**', hold, { times: 1 }));
    await press(page.getByRole('dialog'), 'Leave');
    const request = await held;
    await confirm(page, 'Cancel');
    await request.continue();
    await sees(page.getByRole('alert'), /“Leave” failed.*owner/);
  });

  it('says that you are still signed in when signing out fails', async () => {
    expectOutage();
    const { at, owner } = await organization('stuck');
    const page = await signedIn(owner);
    await open(page, at('/settings'));
    await page.route('**/api/**', (route) => route.abort());
    await choose(page, 'Account of', 'Sign out');
    await sees(page.getByRole('alert'), 'You are still signed in. The server cannot be reached');

    expectRefusal(401);
    await page.unrouteAll();
    await endBrowserSessions(owner);
    await choose(page, 'Account of', 'Sign out');
    await heading(page, 'Sign in');
  });

  it('saves no export without the network or the session, and says why', async () => {
    expectOutage();
    expectRefusal(401);
    const { at, owner } = await organization('archivists');
    const page = await signedIn(owner);
    const saved: string[] = [];
    page.on('download', (download) => saved.push(download.suggestedFilename()));
    await open(page, at('/audit'));
    await row(page, 'token.create').waitFor();
    await Promise.all([page.waitForEvent('download'), choose(page, 'Export', 'CSV')]);

    await page.route('**/export?*', (route) => route.abort(), { times: 1 });
    await choose(page, 'Export', 'CSV');
    await sees(page.getByRole('alert'), 'Nothing was exported. The server cannot be reached');
    await button(page, 'Dismiss').click();
    await endBrowserSessions(owner);
    await choose(page, 'Export', 'CSV');
    await sees(page.getByRole('alert'), 'Nothing was exported. Your session has ended');
    expect(saved).toEqual([expect.stringMatching(/audit.*\.csv$/)]);
  });
}
