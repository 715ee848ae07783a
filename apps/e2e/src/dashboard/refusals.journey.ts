import { approveWaiver, putUpstream, requestWaiver, stopBaseline } from '@forkless/contracts';
import { button, fill, heading, navigate, open, openTab, press, row, sees } from './fixtures/actions';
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
    expectRefusal(400);
    const { api, params, at, owner } = await organization('unseen');
    const page = await signedIn(owner);
    const refuse = (route, field) => {
      const errors = [{ field, message: 'is reserved' }];
      const json = { type: 'about:blank', title: '', status: 400, detail: `${field}: is reserved`, errors };
      return route.fulfill({ status: 400, json });
    };
    await api(putUpstream, { params: { ...params, namespace: 'inner' }, body: { url: 'https://modules.example' } });
    await open(page, at('/upstreams'));
    await page.route('**/upstreams/inner', (route) => refuse(route, 'namespace'), { times: 1 });
    await press(page, 'Edit');
    await press(page, 'Save');
    await sees(page.getByRole('dialog').getByRole('alert'), 'Namespace is reserved');

    const held = new Promise((hold) => void page.route('**/upstreams/inner', hold, { times: 1 }));
    await press(page, 'Save');
    const route = await held;
    await press(page, 'Cancel');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await refuse(route, 'url');
    await sees(page.getByRole('alert'), 'is reserved');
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
