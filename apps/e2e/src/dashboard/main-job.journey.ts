import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { workspace } from '@forkless/testing';
import {
  confirm,
  copy,
  enter,
  fill,
  heading,
  hydrated,
  navigate,
  open,
  openTab,
  pick,
  press,
  row,
  sees,
} from './fixtures/actions';
import { PASSWORD } from './fixtures/people';
import { newPage } from './fixtures/stack';

const RULE = 'provisioner_remove_blocks';
const CALL = 'module "job" {\n  source  = "acme.forkless.localhost/acme/job/null"\n  version = "~> 1.0"\n}\n';

async function installed(options) {
  const ws = workspace('terraform', options);
  await ws.ok('init');
  return readFileSync(join(ws.dir, '.terraform/modules/job/main.tf'), 'utf8');
}

async function enforce(page, note, difference) {
  await press(page, 'Enforce…');
  await sees(page.getByRole('dialog'), difference);
  await fill(page, { Note: note });
  await confirm(page, 'Enforce');
}

export function mainJob() {
  it('goes from sign-up to an Enforced rule in terraform init, to its build, and back', async () => {
    const page = await newPage();
    await open(page, '/sign-up');
    await fill(page, { Email: 'platform@acme.example', Password: PASSWORD });
    await press(page, 'Create account');
    await heading(page, 'Create an organization');
    await hydrated(page);
    await fill(page, { Name: 'Acme' });
    await press(page, 'Create organization');

    await sees(page, 'Waiting for the first download');
    await press(page, 'Create token');
    await sees(page, 'It is not shown again');
    const client = { files: { 'main.tf': CALL }, cliConfig: await copy(page, '~/.terraformrc') };
    await openTab(page, '.netrc');
    const netrc = await copy(page, '~/.netrc');
    expect(await installed(client)).toContain('side effect');
    await sees(page, 'acme/job/null 1.0.0 was served');

    await navigate(page, 'Baseline');
    await pick(page, 'Add a rule', 'lifecycle_prevent_destroy_data');
    await enforce(page, 'Protect data', 'lifecycle_prevent_destroy_data');
    await sees(page, 'Snapshot 1 is live');

    await pick(page, 'Add a rule', RULE);
    await press(page, 'Save draft');
    await sees(page, 'Draft saved');
    await openTab(page, 'Preview');
    await enter(page, 'Module', 'acme/job/null');
    await sees(page.getByRole('group', { name: `Outcome of ${RULE}` }), /^Enforced$/);
    await sees(page.locator('.diff-code-delete'), 'echo side effect');
    expect(await installed(client)).toContain('side effect');
    await enforce(page, '<b>No</b> provisioners', RULE);
    await sees(page, 'Snapshot 2 is live');
    expect(await installed(client)).not.toContain('side effect');

    await navigate(page, 'Downloads');
    await row(page, 'Snapshot 2').getByRole('link').click();
    await page
      .getByRole('group', { name: `Outcome of ${RULE}` })
      .getByRole('button', { name: /^main\.tf:\d+$/ })
      .click();
    await page.locator('.diff-code-selected').waitFor();
    expect(await page.getByRole('link', { name: 'Remove provisioners' }).getAttribute('href')).toBe(
      `/rules/${RULE}`,
    );
    await sees(page.locator('.diff-code-delete'), 'echo side effect');
    await openTab(page, 'Manifest');
    const manifest = JSON.parse(await copy(page, 'compliancetf-manifest.json'));
    expect(manifest.operational_rules).toContainEqual(
      expect.objectContaining({ rule: RULE, outcome: 'enforced' }),
    );
    await openTab(page, 'Downloads');
    await row(page, 'My laptop').waitFor();

    await navigate(page, 'Baseline');
    await openTab(page, 'History');
    await sees(page, '<b>No</b> provisioners');
    await press(row(page, 'Snapshot 1'), 'Roll back');
    await sees(page.getByRole('dialog'), RULE);
    await confirm(page, 'Roll back');
    await sees(page, 'Snapshot 3 is live');

    await navigate(page, 'Modules');
    await page.getByRole('link', { name: 'acme/job/null' }).click();
    await page.getByText('URL form').click();
    expect(await installed({ files: { 'main.tf': await copy(page, 'main.tf') }, netrc })).toContain(
      'side effect',
    );
  });
}
