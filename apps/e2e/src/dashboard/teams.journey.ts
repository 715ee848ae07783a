import {
  createToken,
  enforceBaseline,
  listTeams,
  listWaivers,
  putBaselineDraft,
  requestWaiver,
} from '@forkless/contracts';
import {
  button,
  confirm,
  enter,
  errorOf,
  fill,
  navigate,
  open,
  pick,
  press,
  row,
  sees,
} from './fixtures/actions';
import { organization, signedIn } from './fixtures/people';
import { expectRefusal } from './fixtures/stack';

const CONTROL = 's3_bucket_versioning_enabled';

export function teams() {
  it('makes a team, assigns it, and deletes it once no waiver names it', async () => {
    expectRefusal(409);
    const org = await organization('teamed');
    const { api, params } = org;
    const member = await org.add('member');
    await api(createToken, { params, body: { name: 'deploys', kind: 'service' } });
    const page = await signedIn(org.owner);
    const dialog = page.getByRole('dialog');
    await open(page, org.at('/teams'));
    await press(page, 'New team');
    await fill(dialog, { Name: 'Platform' });
    await confirm(page, 'Create team');

    for (const [list, holder] of [
      ['Members', member.email],
      ['Tokens', 'deploys'],
    ]) {
      await navigate(page, list);
      await press(row(page, holder), 'Teams');
      await pick(page, 'Teams', 'platform');
      await confirm(page, 'Save');
      await sees(row(page, holder), 'platform');
    }
    expect(await button(row(page, 'pipeline'), 'Teams').count()).toBe(0);
    expect((await api(listTeams, org)).items).toMatchObject([{ members: 1, service_tokens: 1 }]);

    const body = {
      target: CONTROL,
      modules: ['*'],
      teams: ['platform'],
      reason: 'Logs',
      expires_at: '2999-01-01',
    };
    await api(requestWaiver, { params, body });
    await navigate(page, 'Teams');
    await press(page, 'Delete');
    await press(dialog, 'Delete');
    await sees(dialog.getByRole('alert'), `is used by a waiver for '${CONTROL}'`);
    await confirm(page, 'Cancel');
    await navigate(page, 'Waivers');
    await press(page, 'Reject');
    await confirm(page, 'Reject');
    await navigate(page, 'Teams');
    await press(page, 'Delete');
    await confirm(page, 'Delete');
    await sees(page, 'No teams');
  });

  it('asks for a short waiver for one team and bucket, which another admin approves', async () => {
    expectRefusal(400);
    const org = await organization('narrowed');
    const { api, params } = org;
    await api(putBaselineDraft, { params, body: { rules: [], controls: [CONTROL], fix: true } });
    await api(enforceBaseline, { params });
    const page = await signedIn(org.owner);
    const dialog = page.getByRole('dialog');
    await open(page, org.at('/settings'));
    await page.getByLabel('Another admin must approve').check();
    await fill(page, { 'Longest waiver, in days': '7' });
    await press(page, 'Save waiver settings');
    await sees(page, 'Waiver settings saved');

    await navigate(page, 'Waivers');
    await press(page, 'Request a waiver');
    await sees(dialog, 'A waiver may last 7 days at most');
    await pick(page, 'Rule or control', CONTROL);
    await enter(page, 'Modules', 'acme/store/aws');
    await enter(page, 'Teams', 'plat*');
    await dialog.getByLabel('Resources').selectOption('named');
    await fill(dialog, { Argument: 'bukcet', Reason: 'Logs are never overwritten' });
    await enter(page, 'Values', 'logs');
    await press(dialog, 'Request');
    expect(await errorOf(dialog, 'Argument')).toContain("no argument or block 'bukcet'");
    await dialog.getByLabel('Resources').selectOption('condition');
    await fill(dialog, { Condition: '{"path": "bucket", "matches": "(a+)+"}' });
    await press(dialog, 'Request');
    expect(await errorOf(dialog, 'Condition')).toContain('could take too long');
    await dialog.getByLabel('Resources').selectOption('named');
    await fill(dialog, { Argument: 'bucket' });
    await confirm(page, 'Request');
    for (const text of ['Only for plat*', 'Only where bucket is "logs"', 'Another admin decides'])
      await sees(row(page, CONTROL), text);
    expect(await button(page, 'Approve').count()).toBe(0);

    const other = await signedIn(await org.add('admin'));
    await open(other, org.at('/waivers'));
    await press(other, 'Approve');
    await sees(other.getByRole('dialog').getByRole('note'), 'The Baseline fixes this control');
    await confirm(other, 'Approve');
    expect((await api(listWaivers, org)).items).toMatchObject([
      { status: 'approved', teams: ['plat*'], where: { path: 'bucket', in: ['logs'] } },
    ]);
  });
}
