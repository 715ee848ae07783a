import { readdirSync } from 'node:fs';
import { button, copy, enter, heading, navigate, open, pick, press, sees } from './fixtures/actions';
import { expectRefusal, newPage, stack } from './fixtures/stack';

const outcome = (page, id) => page.getByRole('group', { name: `Outcome of ${id}` });
const file = (page, path) => page.getByRole('button', { name: new RegExp(`^${path} \\+`) });

export function playground() {
  it('previews rules with parameters and a framework signed out, at an address that can be shared', async () => {
    const page = await newPage();
    await open(page, '/');
    await enter(page, 'Module', 'acme/store/aws');
    await pick(page, 'Version', '1.0.0');
    await pick(page, 'Add a rule', 'lifecycle_prevent_destroy_encryption');
    await file(page, 'forkless_modules/acme/key/aws/main.tf').waitFor();
    // The root's main.tf changed only in a call's source, so the rule's own file leads.
    expect(await file(page, '.+').first().innerText()).toMatch(/^forkless_modules/);
    expect(await copy(page, 'main.tf')).toContain(
      `"${stack.forkless.url}/_/registry/acme/store/aws?version=1.0.0&add_rules=lifecycle_prevent_destroy_encryption"`,
    );

    await pick(page, 'Add a rule', 'tags_require_keys');
    await sees(outcome(page, 'tags_require_keys'), 'Not configured');
    await enter(page, 'keys', 'CostCenter');
    await page.getByLabel('Framework', { exact: true }).selectOption('soc2');

    const colleague = await newPage();
    await open(colleague, page.url());
    await sees(outcome(colleague, 'tags_require_keys'), /^Enforced$/);
    await sees(outcome(colleague, 'tags_require_keys'), 'default_tags');
    await sees(colleague.locator('.diff-code-insert'), 'CostCenter');
    await sees(colleague.locator('.diff-code-insert'), "Control '");
    await file(colleague, 'modules/logs/main.tf').waitFor();
    await sees(colleague, 'A source line carries no parameters. Save tags_require_keys in a ruleset');
    expect(await button(colleague, 'Copy main.tf').count()).toBe(0);

    await press(colleague, 'Remove tags_require_keys');
    await press(colleague, 'Remove lifecycle_prevent_destroy_encryption');
    await outcome(colleague, 'lifecycle_prevent_destroy_encryption').waitFor({ state: 'detached' });
    await colleague.getByText('Registry form').click();
    await colleague.getByLabel('Submodule').selectOption('modules/logs');
    expect(await copy(colleague, 'main.tf')).toContain(
      '"soc2.forkless.localhost/acme/store/aws//modules/logs"',
    );
  });

  it('shows progress, then draws only what is open of a diff of 200 files', async () => {
    const page = await newPage();
    await page.goto('/playground?module=acme/wide/aws&rules=lifecycle_prevent_destroy_data');
    await page.getByRole('progressbar').waitFor();
    await sees(page, '200 files changed');
    expect(await page.locator('table.diff').count()).toBe(12);

    await press(page, 'Show 100 of 997 more');
    await page
      .getByText(/^part_020\.tf:\d+$/)
      .last()
      .click();
    await page.locator('.diff-code-selected').waitFor();
    expect(await page.locator('table.diff').count()).toBe(13);
  });

  it('says what is wrong with a link, and keeps its choices', async () => {
    expectRefusal(400, 404);
    const page = await newPage();
    await open(
      page,
      '/playground?module=acme/store/aws&rules=lifecycle_ignore_tag&framework=gone&params={"cut',
    );
    await sees(page, 'may have been cut short');
    const framework = page.getByLabel('Framework', { exact: true });
    expect(await framework.inputValue()).toBe('gone');
    await framework.selectOption('');
    await sees(page.getByRole('alert'), 'lifecycle_ignore_tags');
    await press(page, 'Remove lifecycle_ignore_tag');
    await enter(page, 'Module', 'acme/nothing/aws');
    await sees(page.getByRole('alert'), 'acme/nothing/aws');
    expect(await button(page, 'Try again').count()).toBe(1);
  });

  it("searches the catalog, and shows a rule's before and after and the guides", async () => {
    const page = await newPage();
    await open(page, '/rules');
    await page.getByLabel('Search rules').pressSequentially('REMOVE provisioners');
    await page.waitForURL(/q=REMOVE\+provisioners$/);
    await page.getByRole('link', { name: 'Remove provisioners' }).click();
    await sees(page.locator('.diff-code-delete'), 'remote-exec');

    await navigate(page, 'Guides');
    await heading(page, 'Guides');
    expect(await page.getByRole('main').getByRole('link').count()).toBe(readdirSync('docs/guides').length);
    await page.getByRole('link', { name: "Change an EKS node group's size" }).click();
    await page.getByRole('link', { name: 'eks_node_group_set_desired_size' }).first().click();
    await heading(page, "Let Terraform set a node group's desired size");
  });
}
