import { getBaseline, getRuleset, putBaselineDraft, putRuleset } from '@forkless/contracts';
import {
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
import { installing } from './fixtures/installing';
import { organization, signedIn } from './fixtures/people';
import { expectRefusal, stack } from './fixtures/stack';

const DATA = 'acme/data/aws';
const LOGGING = 's3_bucket_logging_enabled';
const VERSIONING = 's3_bucket_versioning_enabled';
const PROTECTION = 'rds_db_instance_deletion_protection_enabled';
const ENCRYPTION = 'rds_db_instance_encryption_at_rest_enabled';

const group = (page, name) => page.getByRole('group', { name, exact: true });
const choose = (scope, label, option) =>
  scope.getByLabel(label, { exact: true }).first().selectOption({ label: option });

async function says(scope, ...texts) {
  for (const text of texts) await sees(scope, text);
}
const previews = (page, id, ...texts) => says(group(page, `Outcome of ${id}`), ...texts);

async function enforce(page, ...warnings) {
  await press(page, 'Enforce…');
  await says(page.getByRole('dialog'), ...warnings);
  await confirm(page, 'Enforce');
}

export function rollOut() {
  it('goes from warn to fix to block, and says what going back destroys', async () => {
    const org = await organization('roll-out');
    const { install } = await installing(org);
    const served = async () =>
      Object.values(await install(`roll-out.forkless.localhost/${DATA}`, '1.0.0')).join('');
    const page = await signedIn(org.owner);
    await open(page, org.at(`/baseline?module=${DATA}`));
    await fill(page, { Frameworks: 'SOC 2' });
    await page.getByRole('option', { name: 'SOC 2' }).click();
    await page.keyboard.press('Escape');
    await page.getByLabel('Search controls').fill('rds_db_cluster_encryption');
    await page.getByLabel('Show controls').selectOption('Joined by our mapping');
    await says(row(page, 'rds_db_cluster_encryption_at_rest_enabled'), 'model-labelled', /^Warns$/);
    await choose(page, 'Mode', 'Warn');
    await enforce(page, 'Make controls only warn');
    await openTab(page, 'Preview');
    await previews(page, PROTECTION, /^Needs an input$/, /^Warns$/, /^protected$/);
    await previews(page, LOGGING, /^Dead end$/, 'Its remedy:', /^log_bucket$/);
    await previews(page, 'rds_db_instance_prohibit_public_access', /^Satisfied by the defaults$/);
    await previews(page, 'rds_db_instance_backup_enabled', /^Decided at plan$/);
    expect(await served()).not.toContain('precondition');

    await openTab(page, 'Draft');
    await choose(page, 'Remedies', 'Fix');
    await press(page, 'Save draft');
    await openTab(page, 'Preview');
    await previews(page, LOGGING, /^Dead end$/, /^log_bucket$/, 'Costs money');
    await previews(page, ENCRYPTION, /^Fixed$/, 'New resources only');
    await press(group(page, `Outcome of ${VERSIONING}`), 'What the fix writes');
    await sees(
      group(page, `Outcome of ${VERSIONING}`).locator('.diff-code-insert'),
      'aws_s3_bucket_versioning',
    );

    await openTab(page, 'Draft');
    await page.getByLabel('Search controls').fill(LOGGING);
    await says(row(page, LOGGING), /^Only checked$/, /^log_bucket$/);
    expectRefusal(400);
    await press(row(page, LOGGING), 'Override');
    await sees(page, 'This cannot be worked out yet');
    await fill(group(page, 'Override 1'), { log_bucket: 'acme-logs' });
    await says(row(page, LOGGING), /^Fixed$/, 'Costs money');
    await openTab(page, 'Impact');
    await press(page, 'Run the report');
    await says(
      page.getByRole('note').filter({ hasText: 'Switching fix off again' }),
      /aws_s3_bucket_logging/,
    );
    await enforce(page, 'Switching fix off again will destroy');
    expect(await served()).toMatch(/target_bucket += "acme-logs"/);

    await openTab(page, 'Draft');
    await choose(page, 'Mode', 'Block');
    await enforce(page, 'Make every control block');
    await served();

    await open(page, org.at('/builds'));
    await row(page, DATA).getByRole('link').first().click();
    await previews(page, LOGGING, /^Fixed$/, /^Blocks$/, 'Costs money');

    await open(page, org.at('/baseline?tab=history'));
    for (const [scope, action] of [
      [row(page, 'Snapshot 1'), 'Roll back'],
      [page, 'Stop enforcing'],
    ]) {
      await press(scope, action);
      await says(page.getByRole('dialog').getByRole('alert'), 'The next apply destroys');
      await confirm(page, 'Cancel');
    }
  });

  it('keeps all that was set through the API, in a Baseline and in a ruleset', async () => {
    const { api, params, owner, at } = await organization('roll-kept');
    const first = {
      controls: [LOGGING],
      frameworks: ['soc2'],
      severities: ['medium'],
      modules: ['acme/*'],
      teams: ['data-*'],
      fix: false,
      params: { log_bucket: 'logs', elsewhere: true },
    };
    const second = { severities: ['low'], mode: 'warn', fix: true };
    const settings = { rules: [], fix: false, control_overrides: [first, second] };
    const named = { ...params, name: 'kept' };
    await api(putBaselineDraft, { params, body: settings });
    await api(putRuleset, { params: named, body: settings });
    const page = await signedIn(owner);
    for (const [path, action, done, read] of [
      ['/baseline', 'Save draft', 'Draft saved', async () => (await api(getBaseline, { params })).draft],
      ['/rulesets/kept', 'Save ruleset', 'Ruleset saved', () => api(getRuleset, { params: named })],
    ]) {
      await open(page, at(path));
      expect(await group(page, 'Override 1').getByLabel('elsewhere').isChecked()).toBe(true);
      await press(page, 'Move Override 2 up');
      if (path !== '/baseline') await sees(page, 'This change can end a fix');
      await press(page, action);
      await sees(page, done);
      const { control_mode: mode, fix, control_overrides: overrides } = await read();
      expect([mode, fix, overrides]).toEqual([undefined, false, [second, first]]);
    }
  });

  it('writes an own control, tries it, and finds its page by the link in its message', async () => {
    const org = await organization('roll-own');
    const { enforce, install } = await installing(org);
    const page = await signedIn(org.owner);
    await open(page, org.at());
    await navigate(page, 'Own controls');
    await page.getByRole('link', { name: 'New control' }).click();
    const editor = page.getByLabel('The control as YAML');
    await sees(editor, 'queue_keeps_messages');
    const yaml = (path) => `id: named
title: Buckets carry our prefix
description: Our policies find them by it.
problem: the name lacks our prefix
fix: Begin it with acme-.
severity: low
checks: [{ resource: [aws_s3_bucket], require: { path: ${path}, matches: ^acme- } }]`;
    await editor.fill(yaml('name'));
    await sees(page, "Line 7: path: aws_s3_bucket has no argument or block 'name'.");
    await editor.fill(yaml('bucket'));
    await enter(page, 'Module', DATA);
    await previews(page, 'named', 'Buckets carry our prefix', /^Decided at plan$/, /^Blocks$/);
    await press(page, 'Save control');
    await heading(page, 'Buckets carry our prefix');

    await enforce({ controls: ['named'] });
    const { 'main.tf': code } = await install(`roll-own.forkless.localhost/${DATA}`, '1.0.0');
    const [link] = /http:[^\s"]+\/named/.exec(code);
    expect(link).toBe(stack.forkless.dashboardUrl + org.at('/controls/named'));
    await open(page, link);
    await sees(page.getByRole('note'), 'Begin it with acme-.');
  });

  it("takes a control's mode, fix and parameters in the Playground, and tells them on its page", async () => {
    const page = await signedIn((await organization('roll-play')).owner);
    await open(page, `/playground?module=${DATA}&mode=warn`);
    await pick(page, 'Add a control', LOGGING);
    await choose(page, 'Remedies', 'Fix');
    await fill(group(page, LOGGING), { log_bucket: 'acme-logs' });
    await previews(page, LOGGING, /^Fixed$/, /^Warns$/, 'log_bucket: acme-logs');
    await group(page, `Outcome of ${LOGGING}`).getByRole('link').click();
    await says(page, 'It costs money', 'None: the remedy needs it');
    await open(page, `/controls/${ENCRYPTION}`);
    await says(
      page.getByRole('note'),
      'A change can replace a live resource',
      /^aws_db_instance.storage_encrypted$/,
    );
  });
}
