import { readFileSync } from 'node:fs';
import { getBaseline, getRuleset, listBuilds } from '@forkless/contracts';
import { CLOSED_URL, fakeRegistry } from '@forkless/testing';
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
import { queue } from './fixtures/modules';
import { organization, signedIn } from './fixtures/people';
import { expectRefusal } from './fixtures/stack';

const OWN_RULE = `id: keep_jobs
title: Keep jobs
edits:
  - match: { resource: terraform_data }
    set: { path: lifecycle.prevent_destroy, value: 'true' }
`;

export function policy() {
  it('shows a conflict and a missing parameter at once, and reports the impact of a draft', async () => {
    const org = await organization('drafts');
    await org.download('acme/store/aws');
    await org.download('acme/job/null');
    const page = await signedIn(org.owner);
    await open(page, org.at('/baseline'));
    await pick(page, 'Add a rule', 'lifecycle_prevent_destroy_data');
    await pick(page, 'Add a rule', 'lifecycle_allow_destroy');
    await sees(
      page.getByRole('group', { name: 'lifecycle_allow_destroy' }).getByRole('alert'),
      'lifecycle_prevent_destroy_data',
    );
    expect(await button(page, 'Enforce…').isDisabled()).toBe(true);

    await press(page, 'Remove lifecycle_allow_destroy');
    await pick(page, 'Add a rule', 'tags_require_keys');
    await page.locator('input[aria-invalid="true"]').waitFor();
    await enter(page, 'keys', 'Owner');
    await page
      .getByRole('group', { name: 'tags_require_keys' })
      .getByRole('combobox', { name: 'Only for modules' })
      .fill('acme/*/aws');
    await page.keyboard.press('Enter');
    await page
      .getByRole('group', { name: 'tags_require_keys' })
      .getByRole('textbox', { name: 'Only in versions' })
      .fill('>= 1.0');

    await openTab(page, 'Impact');
    await press(page, 'Run the report');
    await sees(row(page, 'acme/store/aws'), /^Changed$/);
    await sees(row(page, 'acme/job/null'), /^Unchanged$/);
    await press(row(page, 'acme/store/aws'), 'Diff');
    await sees(page.locator('.diff-code-insert'), 'prevent_destroy');
    expect((await org.api(getBaseline, { params: org.params })).draft.rules).toContainEqual({
      rule: 'tags_require_keys',
      params: { keys: ['Owner'] },
      modules: ['acme/*/aws'],
      versions: '>= 1.0',
    });
  });

  it('marks the errors of an own rule in place, previews it unsaved, and puts it in a ruleset', async () => {
    expectRefusal(400);
    const org = await organization('authors');
    const page = await signedIn(org.owner);
    await open(page, org.at('/new-rule'));
    const editor = page.getByRole('textbox', { name: 'The rule as YAML' });
    await editor.fill(OWN_RULE.replace('title: Keep jobs', 'title: [1]'));
    await sees(page.getByRole('alert'), 'Line 2: title');
    await sees(page.locator('.cm-lintRange-error'), '1');

    await editor.fill(OWN_RULE);
    await enter(page, 'Module', 'acme/job/null');
    await sees(page.locator('.diff-code-insert'), 'prevent_destroy');
    await press(page, 'Save rule');
    await heading(page, 'Keep jobs');

    await navigate(page, 'Rulesets');
    await page.getByRole('link', { name: 'New ruleset' }).click();
    await fill(page, { Name: 'not a name', Description: 'Typed once' });
    await pick(page, 'Add a rule', 'keep_jobs');
    await press(page, 'Save ruleset');
    await page.locator('input[aria-invalid="true"]').waitFor();
    await fill(page, { Name: 'careful' });
    await press(page, 'Save ruleset');
    await heading(page, 'careful');
    expect(await org.api(getRuleset, { params: { ...org.params, name: 'careful' } })).toMatchObject({
      description: 'Typed once',
      rules: [{ rule: 'keep_jobs' }],
    });
  });

  it("imports a fork, and shows how its rule fares on the module's later releases", async () => {
    const fork = { ...queue('ours'), 'seed.bin': Buffer.from([0, 255]) };
    const host = await fakeRegistry({ 'team/queue/null': { ours: fork } }, { token: 'for-once' });
    const org = await organization('forkers');
    const page = await signedIn(org.owner);
    await open(page, org.at('/import-fork'));
    await fill(page, {
      'Git URL': `${host.url}/git/team/queue/null?ref=ours`,
      Token: 'for-once',
      'Upstream module': 'acme/queue/null',
      'Upstream version': '1.0.0',
    });
    await press(page, 'Import');
    await sees(page.getByRole('group', { name: 'Outcome of our_queue' }), '2 changes; all 2 edits matched');
    await sees(page, 'A binary file has no lines to show.');

    await press(page, 'Save rule');
    await sees(page.getByRole('group', { name: 'Release 1.1.0' }), /^Applies$/);
    await sees(page.getByRole('group', { name: 'Release 2.0.0' }), 'At terraform_data.queue in main.tf');
    const source = 'acme/queue/null?version=1.0.0&add_rules=our_queue';
    await sees(page, `/_/registry/${source}`);
    expect(await org.download(source)).toBe(true);
  });

  it('filters builds by module and outcome, shows a failure and retries it', async () => {
    const org = await organization('failures');
    await org.download('acme/job/null');
    await org.download('acme/broken/aws?add_rules=lifecycle_ignore_tags');
    const page = await signedIn(org.owner);
    await open(page, org.at('/builds'));
    await row(page, 'acme/job/null').waitFor();
    await fill(page, { Module: 'job' });
    await page.getByRole('option', { name: 'acme/job/null' }).click();
    await page.waitForURL(/module=acme\/job\/null/);
    await navigate(page, 'Builds');
    await row(page, 'acme/broken/aws').waitFor();
    expect(await page.getByPlaceholder('Its address').inputValue()).toBe('');

    await page.getByLabel('Outcome').selectOption('failed');
    await row(page, 'acme/job/null').waitFor({ state: 'detached' });
    await page.getByRole('link', { name: 'acme/broken/aws' }).click();
    await sees(page.getByRole('alert'), 'main.tf');

    const first = page.url();
    await press(page, 'Retry');
    await page.waitForURL((url) => url.href !== first);
    const { items } = await org.api(listBuilds, { params: org.params, query: { module: 'acme/broken/aws' } });
    expect(items).toHaveLength(2);
    expect(page.url()).toContain(items[0].id);
  });

  it('pages the audit log on the server, and exports what its filters match', async () => {
    const org = await organization('records');
    for (let round = 0; round < 14; round++)
      await org.enforce(round % 2 ? 'lifecycle_ignore_tags' : 'provisioner_remove_blocks');
    const page = await signedIn(org.owner);
    await open(page, org.at('/audit'));
    await sees(page, 'Page 1');
    expect(await page.locator('tbody tr').count()).toBe(25);
    await press(page, 'Next');
    await row(page, 'token.create').waitFor();

    await fill(page, { Action: 'baseline.enforce' });
    await page.waitForURL(/action=baseline\.enforce/);
    await press(page, 'Export');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('menuitem', { name: 'JSON Lines' }).click(),
    ]);
    const lines = readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\n');
    expect(lines.map((line) => JSON.parse(line).action)).toEqual(Array(14).fill('baseline.enforce'));
  });

  it('makes and revokes a token, and maps an upstream whose credential is never shown again', async () => {
    const org = await organization('keys');
    const page = await signedIn(org.owner);
    await open(page, org.at('/tokens'));
    await press(page, 'New token');
    await fill(page, { Name: 'deploy' });
    await page.getByLabel('Kind').selectOption('service');
    await press(page, 'Create token');
    await confirm(page, 'Done');
    await sees(row(page, 'deploy'), 'Service');
    await press(row(page, 'pipeline'), 'Revoke');
    await confirm(page, 'Revoke');
    expect(await org.download('acme/job/null')).toBe(false);

    await navigate(page, 'Upstreams');
    await press(page, 'Add an upstream');
    await fill(page, { Namespace: 'inner', URL: CLOSED_URL, Credential: 'upstream-secret' });
    await confirm(page, 'Save');
    await sees(row(page, 'inner'), 'Stored');
    await press(page, 'Edit');
    expect(await page.getByLabel('Credential', { exact: true }).inputValue()).toBe('');
  });
}
