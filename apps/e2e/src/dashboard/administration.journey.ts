import {
  approveWaiver,
  createToken,
  listTokens,
  listUpstreams,
  putBaselineDraft,
  putFrameworkHost,
  requestWaiver,
} from '@forkless/contracts';
import { CLOSED_URL, fakeRegistry } from '@forkless/testing';
import { button, confirm, fill, open, press, row, sees } from './fixtures/actions';
import { organization, signedIn } from './fixtures/people';
import { expectRefusal, stack } from './fixtures/stack';

const RULE = 'provisioner_remove_blocks';

export function administration() {
  it.each(['', '?status=pending'])(
    'tells an admin who rejects too late that the waiver is in force, at /waivers%s',
    async (filter) => {
      expectRefusal(409);
      const org = await organization(filter ? 'late-filtered' : 'late');
      const body = { target: RULE, modules: ['acme/*'], reason: 'A migration', expires_at: '2999-01-01' };
      const { id } = await org.api(requestWaiver, { params: org.params, body });
      const other = await org.add('admin');
      const page = await signedIn(org.owner);
      await open(page, org.at(`/waivers${filter}`));
      await press(page, 'Reject');
      await other.api(approveWaiver, { params: { ...org.params, id }, body: { note: 'Fine' } });

      const dialog = page.getByRole('dialog');
      await press(dialog, 'Reject');
      await row(page, 'Pending').waitFor({ state: 'detached' });
      await sees(dialog.getByRole('alert'), `${other.email} approved it, and it is in force`);
    },
  );

  it('shows who approved a waiver beside who revoked it', async () => {
    const org = await organization('revoked');
    const body = { target: RULE, modules: ['acme/*'], reason: 'A migration', expires_at: '2999-01-01' };
    const { id } = await org.api(requestWaiver, { params: org.params, body });
    const other = await org.add('admin');
    await other.api(approveWaiver, { params: { ...org.params, id }, body: { note: 'Fine' } });
    const page = await signedIn(org.owner);
    await open(page, org.at('/waivers'));
    await press(page, 'Revoke');
    await fill(page, { Note: 'Over' });
    await confirm(page, 'Revoke');
    await sees(row(page, RULE), `Approved by ${other.email}: Fine`);
    await sees(row(page, RULE), `Revoked by ${org.owner.email}: Over`);
  });

  it("lists an admin's service tokens at their removal, and revokes them on request", async () => {
    const org = await organization('successors');
    const { params } = org;
    const [admin, owner] = [await org.add('admin'), await org.add('owner', 'second@successors.example')];
    await admin.api(createToken, { params, body: { name: 'deploys', kind: 'service' } });
    await owner.api(createToken, { params, body: { name: 'nightly', kind: 'service' } });
    const page = await signedIn(org.owner);
    await open(page, org.at('/members'));
    const dialog = page.getByRole('dialog');

    await press(row(page, owner.email), 'Remove');
    await sees(dialog, 'nightly');
    await confirm(page, 'Remove');
    await press(row(page, admin.email), 'Remove');
    await sees(dialog, 'deploys');
    await dialog.getByLabel('Revoke these service tokens too').check();
    await confirm(page, 'Remove');
    expect((await org.api(listTokens, { params })).items.map(({ name }) => name)).toEqual([
      'nightly',
      'pipeline',
    ]);
  });

  it("offers an admin no way to withdraw an owner's invitation", async () => {
    const org = await organization('heirs');
    const page = await signedIn(await org.add('admin'));
    await org.invite('owner', 'heir@heirs.example');
    await org.invite('member');
    await open(page, org.at('/members'));
    await button(row(page, 'member@heirs.example'), 'Withdraw').waitFor();
    expect(await button(row(page, 'heir@heirs.example'), 'Withdraw').count()).toBe(0);
  });

  it('tries an upstream as it is saved, and says that an edit keeps the pins', async () => {
    expectRefusal(400);
    const org = await organization('sourced');
    const upstream = await fakeRegistry({ 'corp/net/aws': { '1.0.0': { 'main.tf': '' } } });
    const page = await signedIn(org.owner);
    await open(page, org.at('/upstreams'));
    const dialog = page.getByRole('dialog');
    await press(page, 'Add an upstream');
    await fill(dialog, { Namespace: 'my--team', URL: upstream.url });
    await press(dialog, 'Save');
    await sees(dialog, 'names a ruleset');
    await fill(dialog, { Namespace: 'corp', URL: `${upstream.url}/git/corp/net/aws` });
    await press(dialog, 'Save');
    await sees(dialog, 'no module registry');
    expect((await org.api(listUpstreams, org)).items).toEqual([]);

    await fill(dialog, { URL: upstream.gitUrl, 'A module to try': 'net/aws' });
    await confirm(page, 'Save');
    await sees(page, 'It has corp/net/aws 1.0.0');

    await press(page, 'Edit');
    await sees(dialog, 'An edit keeps the pins');
    await fill(dialog, { URL: CLOSED_URL });
    await confirm(page, 'Save');
    await sees(page.getByRole('note'), 'ECONNREFUSED');

    await press(page, 'Allow a host');
    await fill(dialog, { Host: 'Git.example.com', Credential: 'host-secret' });
    await confirm(page, 'Save');
    await sees(row(page, 'git.example.com'), 'Stored');
    await press(page, 'Re-pin all');
    await confirm(page, 'Re-pin');
    await sees(page, '0 pins moved');
  });

  it('warns an operator who deletes a framework host that a Baseline requires', async () => {
    const org = await organization('dependent');
    const control = 'rds_db_instance_encryption_at_rest_enabled';
    await stack.forkless.cli('admin', 'operator', org.owner.email);
    await org.api(putFrameworkHost, { params: { label: 'doomed' }, body: { controls: [control] } });
    await org.api(putBaselineDraft, { params: org.params, body: { rules: [], frameworks: ['doomed'] } });
    const page = await signedIn(org.owner);
    await open(page, '/operator/hosts');
    await press(row(page, 'doomed'), 'Delete');
    await sees(page.getByRole('dialog'), 'Required by the Baseline of dependent');
    await confirm(page, 'Delete');

    await open(page, org.at('/baseline'));
    await sees(page, control);
    await press(page, 'Enforce…');
    await confirm(page, 'Enforce');
  });
}
