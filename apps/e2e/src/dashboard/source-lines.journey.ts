import { putRuleset } from '@forkless/contracts';
import {
  button,
  copy,
  enter,
  fill,
  heading,
  navigate,
  open,
  openTab,
  pick,
  press,
  sees,
} from './fixtures/actions';
import { installing, upstreamFiles } from './fixtures/installing';
import { organization, signedIn } from './fixtures/people';
import { expectRefusal, newPage, stack } from './fixtures/stack';

const STORE = 'acme/store/aws';
const BUCKET = 'terraform-aws-modules/s3-bucket/aws';
const PROTECT = 'lifecycle_prevent_destroy_data';
const TAGS = 'lifecycle_ignore_tags';

const outcome = (page, id) => page.getByRole('group', { name: `Outcome of ${id}` });
const linesOf = (files) => Object.values<string>(files).flatMap((text) => text.split('\n'));
const sorted = (...lines: string[][]) =>
  lines
    .flat()
    .map((line) => line.trim())
    .sort();

function installBlock(org, block) {
  const argument = (name) => new RegExp(`^ {2}${name} += "(.+)"$`, 'm').exec(block)?.[1];
  return org.install(argument('source'), argument('version'));
}

/** Copies the source line, downloads it, and holds what arrives to the diff on the screen. */
async function expectLineToGiveDiff(page, org, module, version) {
  const installed = await installBlock(org, await copy(page, 'main.tf'));
  const [added, removed] = await Promise.all(
    ['insert', 'delete'].map((kind) => page.locator(`.diff-code-${kind}`).allTextContents()),
  );
  expect(added.length + removed.length).toBeGreaterThan(0);
  expect(sorted(linesOf(installed), removed)).toEqual(sorted(linesOf(upstreamFiles(module, version)), added));
}

async function expectNoLine(page, why) {
  await sees(page.getByRole('main'), why);
  expect(await button(page, 'Copy main.tf').count()).toBe(0);
}

async function enforcing(slug, config) {
  const org = await organization(slug);
  const installs = await installing(org);
  await installs.enforce(config);
  return { ...org, ...installs };
}

export function sourceLines() {
  it("download the diff of an organization's Playground, which starts from the Enforced Baseline", async () => {
    const org = await enforcing('lines-playground', { rules: [{ rule: PROTECT }] });
    const page = await signedIn(org.owner);
    await open(page, org.at(`/playground?module=${BUCKET}`));
    await button(page, 'Copy main.tf').waitFor();
    expect(await page.getByText('No file changes').count()).toBe(0);
    await expectLineToGiveDiff(page, org, BUCKET, '5.0.0');

    await pick(page, 'Add a rule', TAGS);
    await outcome(page, TAGS).waitFor();
    await expectLineToGiveDiff(page, org, BUCKET, '5.0.0');

    await page.getByLabel('Baseline', { exact: true }).selectOption({ label: 'None' });
    await expectNoLine(page, 'A download receives the Enforced Baseline');
  });

  it('are not offered in a form that would drop the chosen rule', async () => {
    const page = await newPage();
    await open(page, `/playground?module=${BUCKET}&rules=${TAGS}`);
    await page.getByText('Registry form', { exact: true }).click();
    expect(await button(page, 'Copy main.tf').count()).toBe(0);
    await sees(page, 'cannot add or leave out rules');
  });

  it('give way to the refusal for a conflict with the Baseline, and for a host that it closes', async () => {
    expectRefusal(400, 403);
    const org = await enforcing('lines-refused', {
      rules: [{ rule: PROTECT }],
      caller_rules: 'any',
      own_host_only: true,
    });
    const page = await signedIn(org.owner);
    await open(page, org.at(`/playground?module=${BUCKET}&rules=lifecycle_allow_destroy`));
    await page.getByRole('heading', { name: 'Rules' }).waitFor();
    expect(await button(page, 'Copy main.tf').count()).toBe(0);
    await sees(page.getByRole('alert'), PROTECT);

    await press(page, 'Remove lifecycle_allow_destroy');
    await button(page, 'Copy main.tf').waitFor();
    await expectLineToGiveDiff(page, org, BUCKET, '5.0.0');
    await page.getByLabel('Framework', { exact: true }).selectOption('cis');
    await expectNoLine(page, "confines this organization's tokens to its own host");
  });

  it("download a ruleset's preview, which holds the Baseline and what is left out", async () => {
    expectRefusal(400);
    const org = await enforcing('lines-rulesets', { rules: [{ rule: PROTECT }] });
    const body = {
      rules: [{ rule: TAGS }, { rule: 'tags_require_keys', params: { keys: ['Owner'] } }],
      disable: [TAGS],
    };
    await org.api(putRuleset, { params: { ...org.params, name: 'owned' }, body });
    const page = await signedIn(org.owner);
    await open(page, org.at(`/rulesets/owned?module=${BUCKET}`));
    expect(await outcome(page, TAGS).innerText()).toContain('Disabled');
    await sees(outcome(page, PROTECT), /^Enforced$/);
    await expectLineToGiveDiff(page, org, BUCKET, '5.0.0');

    await pick(page, 'Add a rule', 'provisioner_remove_blocks');
    await expectNoLine(page, 'Save the ruleset to get');
    await press(page, 'Save ruleset');
    await expectLineToGiveDiff(page, org, BUCKET, '5.0.0');
    await pick(page, 'Leave out', PROTECT);
    await expectNoLine(page, 'no approved waiver covers');
  });

  it("download the changes on a module's page, and are gone for a version that is no longer allowed", async () => {
    expectRefusal(403);
    const org = await enforcing('lines-modules', {});
    for (const version of ['1.0.0', '1.1.0']) await org.download(`${STORE}?version=${version}`);
    await org.enforce({
      rules: [{ rule: PROTECT }],
      allowed_modules: [{ module: 'acme/*', versions: '< 1.1' }],
    });
    const page = await signedIn(org.owner);
    await open(page, org.at(`/modules/${STORE}?version=1.1.0`));
    await expectNoLine(page, 'does not allow version 1.1.0');
    await page.getByLabel('Version', { exact: true }).selectOption('1.0.0');
    await openTab(page, 'Changes');
    await outcome(page, PROTECT).waitFor();
    await expectLineToGiveDiff(page, org, STORE, '1.0.0');
  });

  it('name this server in the guides and on a framework page, and are served', async () => {
    const org = await enforcing('lines-guides', {});
    const page = await newPage();
    await open(page, '/guides/ami-changes');
    const example = page.locator('figure', { hasText: 'add_rules=' });
    await press(example, 'Copy HCL');
    const installed = await installBlock(org, await page.evaluate(() => navigator.clipboard.readText()));
    expect(installed['main.tf']).toContain('ignore_changes = [image_id]');
    for (const guide of [
      'eks-desired-size',
      'kms-key-for-auto-scaling',
      'kubernetes-replicas',
      'module-with-provider-block',
    ]) {
      const html = await (await page.request.get(`/guides/${guide}`)).text();
      expect([
        guide,
        html.includes('example.com'),
        html.includes(`${stack.forkless.url}/_/registry/`),
      ]).toEqual([guide, false, true]);
    }

    await navigate(page, 'Frameworks');
    await page.getByRole('link', { name: /SOC 2/ }).click();
    await openTab(page, 'After');
    const [, source] = /source = "(.+)"/.exec(await copy(page, 'main.tf'))!;
    expect((await org.install(source, '5.0.0'))['main.tf']).toContain("Control '");
  });

  it("lead a member from the public Playground to the organization's, whose Baseline a download gets", async () => {
    const org = await enforcing('lines-public', { rules: [{ rule: PROTECT }] });
    const page = await signedIn(org.owner);
    await open(page, `/playground?module=${BUCKET}&rules=${TAGS}`);
    await outcome(page, TAGS).waitFor();
    expect(await button(page, 'Copy main.tf').count()).toBe(0);
    await page.getByRole('main').getByRole('link', { name: 'lines-public' }).click();
    await outcome(page, PROTECT).waitFor();
    await outcome(page, TAGS).waitFor();
    await expectLineToGiveDiff(page, org, BUCKET, '5.0.0');
  });

  it("wait for the viewer's own download in Getting started, not a colleague's", async () => {
    const org = await organization('lines-colleagues');
    await org.download('acme/job/null');
    const member = await org.add('member');
    const page = await signedIn(member);
    await open(page, org.at('/start'));
    expect(await page.getByText(/Waiting for the first download|was served/).innerText()).toContain(
      'Waiting',
    );
    const own = await installing({ api: member.api, params: org.params });
    await own.install(`${stack.forkless.url}/${BUCKET}`);
    await sees(page, `${BUCKET} 5.0.0 was served`);
  });

  it('download a module that a rule has changed in Getting started, or show why not', async () => {
    expectRefusal(403);
    const org = await organization('lines-start');
    const installs = await installing(org);
    const page = await signedIn(org.owner);
    await open(page, org.at('/start'));
    await expectLineToGiveDiff(page, installs, 'forkless/hello/null', '1.0.0');
    await sees(page.locator('.diff-code-delete'), 'provisioner');

    await installs.enforce({ allowed_modules: [{ module: 'acme/*' }] });
    await navigate(page, 'Tokens');
    await heading(page, 'Tokens');
    await navigate(page, 'Getting started');
    await expectNoLine(page, 'does not allow the module');
  });

  it('are reached from a search of the rules by resource type', async () => {
    const page = await newPage();
    await open(page, '/rules?q=aws_s3_bucket');
    await page.getByText(new RegExp(`No rules match|${PROTECT}`)).waitFor();
    expect(await page.locator('tbody .mono').allInnerTexts()).toEqual([TAGS, PROTECT, 'tags_require_keys']);

    await navigate(page, 'Playground');
    await fill(page, { 'Add a rule': 'aws_s3_bucket' });
    await sees(page.getByRole('option'), PROTECT);
  });

  it('keep the rule of "Try it" when an example is chosen', async () => {
    const page = await newPage();
    await open(page, `/rules/${TAGS}`);
    await page.getByRole('link', { name: 'Try it on a module' }).click();
    await page.getByRole('button', { name: /bucket/ }).click();
    await page.waitForURL(/module=/);
    expect(new URL(page.url()).searchParams.get('rules')).toBe(TAGS);
    await sees(outcome(page, TAGS), /^Enforced$/);
  });

  it('are shared by a link that names the version', async () => {
    const page = await newPage();
    await open(page, `/playground?rules=${TAGS}`);
    for (const [module, version] of [
      [STORE, '1.1.0'],
      [BUCKET, '5.0.0'],
    ]) {
      await enter(page, 'Module', module);
      await sees(page.locator('figure'), `${module}?version=${version}`);
      await page.getByRole('button', { name: /^(Copy link|Copied)$/ }).click();
      const link = await page.evaluate(() => navigator.clipboard.readText());
      expect(new URL(link).searchParams.get('version')).toBe(version);
      await page.waitForURL(link);
    }
  });
}
