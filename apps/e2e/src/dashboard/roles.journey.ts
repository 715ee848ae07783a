import { putOwnRule, putRuleset, requestWaiver } from '@forkless/contracts';
import {
  button,
  confirm,
  enter,
  fill,
  heading,
  navigate,
  open,
  openTab,
  pick,
  press,
  row,
  sees,
} from './fixtures/actions';
import { organization, signedIn } from './fixtures/people';
import { expectRefusal } from './fixtures/stack';
import { ODD_NAME, uploadDoubtful } from './fixtures/uploads';

const RULE = 'provisioner_remove_blocks';

export function roles() {
  it("takes a waiver from a member's request to an admin's approval", async () => {
    const org = await organization('waivers');
    await org.enforce(RULE);
    const withoutRule = () => org.download(`acme/job/null?disable=${RULE}`);

    const member = await signedIn(await org.add('member'));
    await open(member, org.at('/waivers'));
    await press(member, 'Request a waiver');
    await pick(member, 'Rule or control', RULE);
    await enter(member, 'Modules', 'acme/job/null');
    await fill(member, { Reason: '<script>alert(1)</script> builds a zip' });
    await confirm(member, 'Request');
    await sees(row(member, RULE), 'Pending');
    expect(await button(member, 'Approve').count()).toBe(0);
    expect(await withoutRule()).toBe(false);

    const admin = await signedIn(await org.add('admin'));
    await open(admin, org.at());
    await admin.getByRole('link', { name: RULE }).click();
    await sees(row(admin, RULE), '<script>alert(1)</script> builds a zip');
    await press(admin, 'Approve');
    await confirm(admin, 'Approve');
    await admin.getByLabel('Status').selectOption('approved');
    await sees(row(admin, RULE), 'Decided by admin@waivers.example');
    expect(await withoutRule()).toBe(true);
  });

  it('shows an auditor everything, and offers no change', async () => {
    const org = await organization('audited');
    const { api, params } = org;
    await org.enforce('lifecycle_ignore_tags');
    await org.enforce(RULE);
    await org.invite('member');
    await org.download('acme/broken/aws');
    await api(putRuleset, { params: { ...params, name: 'quiet' }, body: { rules: [{ rule: RULE }] } });
    const edits = [{ match: { resource: '*' }, remove: { path: 'connection' } }];
    await api(putOwnRule, { params: { ...params, id: 'own' }, body: { id: 'own', title: 'Ours', edits } });
    await api(requestWaiver, {
      params,
      body: {
        target: RULE,
        modules: ['acme/*'],
        reason: 'Later',
        expires_at: new Date(Date.now() + 1e9).toISOString(),
      },
    });

    const page = await signedIn(await org.add('auditor'));
    const main = page.getByRole('main');
    async function offered(text) {
      await sees(main, text);
      return main
        .locator('button:not([role="tab"]), a.mantine-Button-root')
        .allInnerTexts()
        .then((names) => [...new Set(names.filter(Boolean))]);
    }

    await open(page, org.at('/baseline'));
    expect(await offered(RULE)).toEqual([]);
    await openTab(page, 'History');
    expect(await offered('Snapshot 1')).toEqual(['Compare']);
    const pages = {
      Waivers: 'Later',
      Tokens: 'pipeline',
      Members: 'member@audited.example',
      Upstreams: 'No private upstreams',
      Modules: 'No range is pinned',
    };
    for (const [name, text] of Object.entries(pages)) {
      await navigate(page, name);
      expect([name, await offered(text)]).toEqual([name, []]);
    }
    for (const [name, link, text] of [
      ['Rulesets', 'quiet', 'Leaves out'],
      ['Own rules', 'Ours', 'own.yaml'],
      ['Builds', 'acme/broken/aws', 'Nothing was served'],
    ]) {
      await navigate(page, name);
      await main.getByRole('link', { name: link }).click();
      expect([name, await offered(text)]).toEqual([name, []]);
    }
    await navigate(page, 'Posture');
    expect(await offered('No workspace has uploaded')).toEqual(["Auditor's file…"]);
    const { workspace } = await uploadDoubtful(org);
    await open(page, org.at(`/posture/workspaces/${workspace.id}`));
    await heading(page, ODD_NAME);
    expect(await offered('aws_db_instance.excused')).toEqual(['Export']);
    expect(await page.getByRole('link', { name: 'Getting started' }).count()).toBe(0);
    await open(page, org.at('/new-rule'));
    await heading(page, 'This page is not for your role');
  });

  it("ends a removed member's access at once", async () => {
    expectRefusal(404);
    const org = await organization('leavers');
    const member = await signedIn(await org.add('member'));
    await open(member, org.at('/tokens'));
    await sees(member, 'pipeline');

    const owner = await signedIn(org.owner);
    await open(owner, org.at('/members'));
    await press(row(owner, 'member@leavers.example'), 'Remove');
    await confirm(owner, 'Remove');

    await navigate(member, 'Audit log');
    await heading(member, 'There is no such page');
    expect((await member.goto(org.at('/tokens')))!.status()).toBe(404);
  });
}
