import { getImpactReport, startImpactReport } from '@forkless/contracts';
import { waitFor } from '@forkless/testing';
import { open, press, row, sees } from './fixtures/actions';
import { installing } from './fixtures/installing';
import { organization, signedIn } from './fixtures/people';

const STORE = 'acme/store/aws';
const BUCKET = 'terraform-aws-modules/s3-bucket/aws';
const JOB = 'acme/job/null';
const PROTECT = { rule: 'lifecycle_prevent_destroy_data' };
const TAGS = { rule: 'lifecycle_ignore_tags' };

async function reporting(slug) {
  const org = await organization(slug);
  const { api, params } = org;
  const installs = await installing(org);
  return {
    ...org,
    ...installs,
    async report(config) {
      await installs.draft(config);
      const { id } = await api(startImpactReport, { params });
      const read = () => api(getImpactReport, { params: { ...params, id } });
      await waitFor(async () => (await read()).status === 'done');
      return read();
    },
  };
}

async function openReport(org) {
  const page = await signedIn(org.owner);
  await open(page, org.at('/baseline?tab=impact'));
  return page;
}

const fact = (page, name) => page.locator('dl > div', { hasText: name }).locator('dd').innerText();
const changed = async (page, kind) =>
  (await page.locator(`.diff-code-${kind}`).allTextContents()).map((line) => line.trim());

export function impact() {
  it('shows what the draft changes in what is served today', async () => {
    const org = await reporting('impact-live');
    await org.enforce({ rules: [PROTECT] });
    await org.download(BUCKET);
    await org.report({ rules: [TAGS] });
    const page = await openReport(org);
    await press(row(page, BUCKET), 'Diff');
    await page.locator('.diff-code-insert').first().waitFor();
    expect(await changed(page, 'delete')).toEqual(['prevent_destroy = true']);
    expect(await changed(page, 'insert')).toEqual(['ignore_changes = [tags, tags_all]']);
  });

  it('keeps an open diff with its row when the rows change places', async () => {
    const org = await reporting('impact-rows');
    for (const module of [BUCKET, JOB]) await org.download(module);
    await org.report({ rules: [PROTECT] });
    const page = await openReport(org);
    await press(row(page, BUCKET), 'Diff');
    await sees(page.locator('.diff-code-insert'), 'prevent_destroy');

    await org.report({ rules: [TAGS, { rule: 'provisioner_remove_blocks' }] });
    await page.evaluate(() => window.dispatchEvent(new Event('online')));
    await page
      .locator('.diff-code-insert, .diff-code-delete')
      .filter({ hasText: /ignore_changes|provisioner/ })
      .first()
      .waitFor();
    expect(await page.getByRole('dialog').getByRole('heading').first().innerText()).toContain(BUCKET);
    expect(await changed(page, 'delete')).toEqual([]);
  });

  it('does not count what is refused already', async () => {
    const org = await reporting('impact-refused');
    for (const module of [BUCKET, JOB, STORE]) await org.download(module);
    // The store's nested module is not allowed, which only its build finds out.
    await org.enforce({ allowed_modules: [{ module: STORE }, { module: BUCKET }] });
    await org.report({ allowed_modules: [{ module: STORE }] });
    const page = await openReport(org);
    expect(await fact(page, 'Would fail or be refused')).toBe('1');
    await sees(row(page, BUCKET), /^Refused$/);
    for (const module of [JOB, STORE]) await sees(row(page, module), /^Already refused$/);

    const { items } = await org.report({});
    expect(Object.fromEntries(items.map(({ module, status }) => [module, status]))).toEqual({
      [BUCKET]: 'unchanged',
      [JOB]: 'changed',
      [STORE]: 'changed',
    });
  });

  it('tells a downgrade from a refusal', async () => {
    const org = await reporting('impact-older');
    const source = `impact-older.forkless.localhost/${STORE}`;
    await org.install(source, '1.1.0');
    await org.report({ allowed_modules: [{ module: 'acme/*', versions: '< 1.1' }] });
    const page = await openReport(org);
    expect(await fact(page, 'Would fail or be refused')).toBe('0');
    await sees(row(page, STORE), /^Downgraded$/);
    await sees(row(page, STORE), 'gets 1.0.0');

    const allowing = (versions) => ({
      allowed_modules: [{ module: STORE, versions }, { module: 'acme/key/aws' }],
    });
    await org.install(source, '1.0.0');
    const statuses = async (config) =>
      (await org.report(config)).items.map(({ version, status }) => `${version} ${status}`);
    expect(await statuses(allowing('>= 1.1'))).toEqual(['1.0.0 refused', '1.1.0 unchanged']);
    await org.enforce(allowing('< 1.1'));
    expect(await statuses(allowing('>= 1.1'))).toEqual(['1.0.0 upgraded', '1.1.0 changed']);
  });
}
