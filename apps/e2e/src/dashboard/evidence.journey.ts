import { readFileSync } from 'node:fs';
import { putBaselineDraft } from '@forkless/contracts';
import { forklessBin, run, tempDir, writeFiles } from '@forkless/testing';
import { confirm, copy, heading, navigate, open, openTab, press, row, sees } from './fixtures/actions';
import { organization, signedIn } from './fixtures/people';
import { ENCRYPTION, ODD_ADDRESS, ODD_NAME, plan, PRIVATE, SECRET, uploadDoubtful } from './fixtures/uploads';

const WORKSPACE = 'my-workspace';

const follow = (scope, name) => scope.getByRole('link', { name, exact: true }).click();

async function says(scope, ...texts) {
  for (const text of texts) await sees(scope, text);
}

async function saved(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return readFileSync(await download.path(), 'utf8');
}

/** Runs the page's own commands, with a ready plan in place of terraform's. */
async function upload(page) {
  await press(page, 'Make a token');
  await page.getByLabel('Name').fill('ci');
  await press(page, 'Create token');
  const token = await copy(page, 'Token');
  await confirm(page, 'Done');
  const cwd = tempDir();
  writeFiles(cwd, { 'plan.json': JSON.stringify(plan) });
  const script = `terraform() { [ $1 = plan ] || cat plan.json; }
forkless() { "$NODE" "$FORKLESS" "$@"; }
${(await copy(page, 'Commands')).replace('YOUR_TOKEN', token)}`;
  const env = { PATH: process.env.PATH, HOME: cwd, NODE: process.execPath, FORKLESS: forklessBin };
  const { code, output } = await run('bash', ['-ec', script], { cwd, env });
  expect(output).toContain(`Uploaded the verdicts on 2 resources as ${WORKSPACE}`);
  expect([code, output]).toEqual([1, expect.stringContaining(ENCRYPTION)]);
}

async function impactCounts(scope) {
  await sees(scope, '1 of 2 workspaces would be newly blocked');
  const lines = await scope.locator('dl > div, [role="alert"] li').allInnerTexts();
  return lines.map((line) => line.replace(/\s+/g, ' '));
}

export function evidence() {
  it("goes from an upload, through a draft's impact, to the auditor's file", async () => {
    const org = await organization('proven');
    const draft = { rules: [], controls: [ENCRYPTION, PRIVATE] };
    await org.api(putBaselineDraft, {
      params: org.params,
      body: { ...draft, control_overrides: [{ controls: [ENCRYPTION], mode: 'warn' }] },
    });
    await org.download('acme/key/aws');
    const page = await signedIn(org.owner);
    const main = page.getByRole('main');
    await open(page, org.at('/baseline?tab=impact'));
    await sees(page, 'Who would fail is not known');
    await follow(page, 'Upload verdicts');
    await upload(page);
    await uploadDoubtful(org);

    await navigate(page, 'Overview');
    await sees(page.getByRole('group', { name: 'Posture' }), '2 workspaces, 1 quiet, 1 incomplete');
    await follow(main, 'Posture');
    await follow(page, 'SOC 2');
    await heading(page, 'Posture: SOC 2');
    await page
      .getByRole('img', { name: /^Did not pass\. .*: nothing judged\. .* fail, .* 1 waived\.$/ })
      .waitFor();
    await sees(page, /Verdicts on \d+ controls are missing/);
    await sees(row(page, 'CC6.1'), /^Fail$/);
    await follow(page, 'CC6.1');
    await page.getByLabel('Control', { exact: true }).selectOption(ENCRYPTION);
    await page.waitForURL(org.at(`/posture/resources?framework=soc2&clause=CC6.1&control=${ENCRYPTION}`));
    await page.locator('tbody tr:nth-child(4):last-child').waitFor();
    const cells = (column) => page.locator(`td[data-heading="${column}"]`).allInnerTexts();
    expect([await cells('Resource'), await cells('Verdict')]).toEqual([
      ['aws_db_instance.orders', ODD_ADDRESS, 'aws_db_instance.excused', 'aws_db_instance.users'],
      ['Fail', 'Unknown', 'Waived', 'Pass'],
    ]);
    await page.getByLabel('Verdict', { exact: true }).selectOption('fail');
    await press(page, 'Export');
    const csv = await saved(page, () => page.getByRole('menuitem', { name: 'CSV' }).click());
    expect(csv.trim().split('\n').slice(1)).toEqual([expect.stringContaining('aws_db_instance.orders')]);

    await navigate(page, 'Baseline');
    await openTab(page, 'Impact');
    const counts = await impactCounts(main);
    expect(counts).toEqual([
      "1 workspace did not judge all of the draft's controls.",
      '1 workspace had unknown verdicts, which may yet fail.',
      '1 workspace last uploaded an incomplete plan.',
      '1 workspace had no run in the last 14 days.',
      '1 token downloaded modules, and uploaded nothing.',
      'Would block 1 workspace 1 verdict, 1 new',
      'Would warn 2 workspaces 2 verdicts, 2 new',
      'Would be fixed 0 workspaces',
      'Unknown 1 workspace 1 verdict, 1 new',
    ]);
    await press(page, 'Enforce…');
    expect(await impactCounts(page.getByRole('dialog'))).toEqual(counts);
    await confirm(page, 'Cancel');
    await press(main.locator('dl > div', { hasText: 'Would block' }), '1 workspace');
    await page.locator('tbody tr:only-child', { hasText: WORKSPACE }).waitFor();
    await press(page, 'Controls');
    await sees(row(page, PRIVATE), '1 blocked by forkless check');
    await follow(page, PRIVATE);
    await sees(row(page, 'aws_db_instance.orders'), /^Fail$/);

    const auditor = await signedIn(await org.add('auditor'));
    await open(auditor, org.at('/posture'));
    await press(auditor, "Auditor's file…");
    await auditor.getByRole('dialog').getByLabel('Framework').selectOption('soc2');
    const html = await saved(auditor, () => confirm(auditor, 'Download'));
    expect(html).not.toContain(SECRET);
    await auditor.goto('about:blank');
    await auditor.setContent(html);
    await says(
      auditor,
      'SOC 2: evidence for proven',
      'What this does not prove',
      ODD_NAME,
      'End of the evidence.',
    );
    const resources = await row(auditor, `${ENCRYPTION}: CC6.1`).all();
    const verdicts = await Promise.all(resources.map((each) => each.getByRole('cell').allInnerTexts()));
    expect(Object.fromEntries(verdicts)).toEqual({
      'aws_db_instance.orders': 'fail',
      'aws_db_instance.users': 'pass',
      'aws_db_instance.excused': 'waived',
      [ODD_ADDRESS]: 'unknown',
    });

    await navigate(page, 'Posture');
    await page.getByRole('note').getByRole('link').first().click();
    await says(page.locator('tbody tr:only-child'), /^Quiet$/, /^Incomplete$/);
    await follow(page, ODD_NAME);
    await openTab(page, 'Runs');
    await says(row(page, 'targeted'), /^c0ffee000000$/, '1 unknown', '1 waived');
    await press(page, 'Remove');
    await confirm(page, 'Remove');
    await sees(page, 'The latest verdicts of 1 workspace,');
  });
}
