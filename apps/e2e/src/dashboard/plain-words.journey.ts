import { enforceBaseline, putBaselineDraft } from '@forkless/contracts';
import { confirm, enter, errorOf, fill, open, openTab, pick, press, row, sees } from './fixtures/actions';
import { organization, signedIn } from './fixtures/people';
import { expectRefusal } from './fixtures/stack';

const RULE = 'provisioner_remove_blocks';
const RAW = /Too small|Invalid input|\w\.\d\b/;

export function plainWords() {
  it("puts a dialog's errors at their fields", async () => {
    expectRefusal(400);
    const org = await organization('forms');
    const page = await signedIn(org.owner);
    const dialog = page.getByRole('dialog');
    await open(page, org.at('/waivers'));
    await press(page, 'Request a waiver');
    await pick(page, 'Rule or control', RULE);
    await fill(page, { Reason: ' ' });
    await press(dialog, 'Request');
    expect(await errorOf(dialog, 'Modules')).toBe('Needs at least one value.');
    expect(await errorOf(dialog, 'Reason')).toBe('Must not be empty.');

    await enter(page, 'Modules', 'acme/db');
    await press(dialog, 'Request');
    expect(await errorOf(dialog, 'Modules')).toMatch(/^“acme\/db”: This matches no module/);
    expect(await dialog.getByRole('alert').count()).toBe(0);
  });

  it.each([
    ['/baseline', 'Save draft'],
    ['/new-ruleset', 'Save ruleset'],
  ])("puts a rule's errors at their fields in %s", async (path, save) => {
    expectRefusal(400);
    const org = await organization(`fields-${path.slice(1)}`);
    const page = await signedIn(org.owner);
    await open(page, org.at(path));
    await pick(page, 'Add a rule', RULE);
    await pick(page, 'Add a rule', 'tags_require_keys');
    if (path === '/new-ruleset') await fill(page, { Name: 'careful' });
    const second = page.getByRole('group', { name: 'tags_require_keys' });
    await fill(second, { 'Only for modules': 'acme/db' });
    await page.keyboard.press('Enter');
    await press(page, save);
    expect(await errorOf(second, 'Only for modules')).toContain('This matches no module');
    expect(await page.locator('body').innerText()).not.toMatch(RAW);

    await second.getByRole('combobox', { name: 'Only for modules' }).press('Backspace');
    await press(page, save);
    expect(await errorOf(second, 'keys')).toContain('needs a value');
  });

  it('shows no JSON in the Enforce, Compare and Roll back dialogs', async () => {
    const { api, params, at, owner, enforce } = await organization('readers');
    await enforce(RULE);
    const body = {
      rules: [{ rule: 'tags_require_keys', params: { keys: ['Owner', 'Team'] } }],
      caller_rules: [RULE],
      allowed_modules: [{ module: 'acme/*', versions: '~> 1.0' }],
      own_host_only: true,
    };
    await api(putBaselineDraft, { params, body });
    const page = await signedIn(owner);
    async function expectWords() {
      await sees(page.getByRole('dialog'), 'Rules that callers may add');
      const text = await page.getByRole('dialog').innerText();
      expect(text).toMatch(/keys: Owner, Team.*acme\/\* ~> 1\.0/s);
      expect(text).not.toMatch(/[[\]{}"]|null|true|allowed_modules/);
      await confirm(page, 'Close');
    }
    await open(page, at('/baseline?tab=history'));
    await press(page, 'Enforce…');
    await expectWords();
    await api(enforceBaseline, { params, body: {} });
    await open(page, at('/baseline?tab=history'));
    await press(row(page, 'Snapshot 2'), 'Compare');
    await expectWords();
    await press(row(page, 'Snapshot 1'), 'Roll back');
    await expectWords();
  });

  it('shows in the history who stopped enforcing, and why', async () => {
    const org = await organization('pauses');
    await org.enforce(RULE);
    const page = await signedIn(await org.add('admin'));
    await open(page, org.at('/baseline'));
    await openTab(page, 'History');
    await press(page, 'Stop enforcing');
    await fill(page, { Note: 'An incident' });
    await confirm(page, 'Stop enforcing');
    await row(page, 'An incident').waitFor();
    expect(await page.locator('tbody tr').allInnerTexts()).toEqual([
      expect.stringMatching(/^Stopped enforcing.*An incident.*admin@pauses/s),
      expect.stringMatching(/^Snapshot 1.*owner@pauses/s),
    ]);
  });
}
