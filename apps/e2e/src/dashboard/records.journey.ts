import { packArchive } from '@forkless/artifact';
import {
  createToken,
  enforceBaseline,
  getOverview,
  getPublication,
  listBuilds,
  listDownloads,
  putBaselineDraft,
  putUpstream,
  revokeToken,
  startPublication,
} from '@forkless/contracts';
import { fakeRegistry, waitFor, workspace } from '@forkless/testing';
import { confirm, fill, navigate, open, openTab, press, row, sees } from './fixtures/actions';
import { organization, signedIn } from './fixtures/people';
import { expectRefusal, stack } from './fixtures/stack';

const [GOOD, BAD] = [{ 'main.tf': 'variable "name" {}\n' }, { 'main.tf': 'resource "a" "b" {\n' }];

const README = `# Our queue
<script>document.title = 'ran'</script>

<img src="x" onerror="document.title = 'ran'">

![Diagram](http://127.0.0.1:9/diagram.png) [Script](javascript:alert(1)) [Inward](/account) [Docs](https://example.com/docs)
`;

export function records() {
  it('finds a published module, shows its README safely, and withdraws a version in sight of who uses it', async () => {
    expectRefusal(403, 404);
    const org = await organization('publishing');
    const { api, params } = org;
    const file = (text) => ({ content: Buffer.from(text), executable: false });
    const body = packArchive(
      new Map([
        ['main.tf', file(GOOD['main.tf'])],
        ['README.md', file(README)],
      ]),
    );
    for (const version of ['1.0.0', '1.1.0', '2.0.0']) {
      const { id } = await api(startPublication, {
        params: { ...params, ns: 'ours', name: 'queue', provider: 'null', version },
        body,
      });
      await waitFor(async () => (await api(getPublication, { params: { ...params, id } })).result);
    }
    await api(putBaselineDraft, {
      params,
      body: { rules: [], allowed_modules: [{ module: 'ours/*', versions: '< 2' }] },
    });
    await api(enforceBaseline, { params, body: {} });
    const page = await signedIn(org.owner);
    await open(page, org.at('/modules'));
    await page.getByRole('link', { name: 'ours/queue/null' }).click();
    await sees(row(page, '2.0.0'), "allows only versions that fit '< 2'");
    await sees(row(page, '1.0.0'), org.owner.email);

    await openTab(page, 'README');
    const readme = page.getByRole('article');
    await readme.getByRole('heading', { name: 'Our queue' }).waitFor();
    await sees(readme, '[Diagram] Script Inward');
    expect(
      await readme.locator('script, img, a').evaluateAll((all) => all.map((one) => one.getAttribute('href'))),
    ).toEqual(['https://example.com/docs']);

    await org.download('ours/queue/null');
    await openTab(page, 'Versions');
    await press(row(page, '1.1.0'), 'Withdraw');
    await sees(page.getByRole('dialog'), 'pipeline');
    await fill(page, { Reason: '<b>Drops</b> messages' });
    await confirm(page, 'Withdraw');
    await sees(row(page, '1.1.0'), '<b>Drops</b> messages');
    await sees(row(page, '1.0.0'), 'Latest');
    expect(await org.download('ours/queue/null?version=1.1.0')).toBe(false);
    await press(row(page, '1.1.0'), 'Reinstate');
    await confirm(page, 'Reinstate');
    await sees(row(page, '1.1.0'), 'Latest');

    await press(page, 'Give back to the upstream');
    await confirm(page, 'Give back to the upstream');
    await sees(page, 'an admin gave it back');
    expect(await org.download('ours/queue/null')).toBe(false);
  });

  it('counts no download that never arrived, on any of three pages', async () => {
    const org = await organization('undelivered');
    const { api, params } = org;
    const upstream = await fakeRegistry({
      'slow/net/aws': { '1.0.0': GOOD, '2.0.0': BAD, '3.0.0': BAD, '4.0.0': GOOD, '5.0.0': GOOD },
    });
    await api(putUpstream, { params: { ...params, namespace: 'slow' }, body: { url: upstream.url } });
    const { token } = await api(createToken, { params, body: { name: 'laptop' } });
    const ask = (path, signal?) =>
      fetch(stack.forkless.url + path, { headers: { authorization: `Bearer ${token}` }, signal });
    const locate = async (version) =>
      (await ask(`/v1/modules/slow/net/aws/${version}/download`)).headers.get('x-terraform-get')!;
    const outcomes = async () =>
      (await api(listDownloads, { params })).items
        .map(({ version, outcome }) => `${version} ${outcome}`)
        .sort();
    const builds = async () => (await api(listBuilds, { params, query: { purpose: 'download' } })).items;

    await org.enforce('lifecycle_ignore_tags');
    await ask('/slow/net/aws?version=1.0.0');
    await org.enforce('provisioner_remove_blocks');

    // Terraform waits for 2.0.0. The other clients leave: two with the archive's address, and one before any answer.
    upstream.fault = 'slow';
    const init = workspace('terraform', {
      cliConfig: stack.forkless.cliConfig('registry', token),
      files: {
        'main.tf':
          'module "net" {\n  source  = "registry.forkless.localhost/slow/net/aws"\n  version = "2.0.0"\n}\n',
      },
    }).run('init');
    const interrupt = new AbortController();
    const interrupted = ask('/slow/net/aws?version=5.0.0', interrupt.signal).catch(() => undefined);
    const [, unfetched] = await Promise.all([locate('3.0.0'), locate('4.0.0')]);
    interrupt.abort();
    await interrupted;
    await waitFor(async () => (await outcomes()).length === 4);
    upstream.fault = null;
    expect((await init).stderr).toContain('422');
    await waitFor(
      async () => (await builds()).every(({ stage }) => stage === 'done') && (await outcomes()).length === 5,
    );
    expect(await outcomes()).toEqual([
      '1.0.0 served',
      '2.0.0 refused',
      '3.0.0 refused',
      '4.0.0 incomplete',
      '5.0.0 incomplete',
    ]);

    const page = await signedIn(org.owner);
    await open(page, org.at('/downloads'));
    await sees(row(page, '3.0.0'), 'does not parse');
    await sees(row(page, '4.0.0'), 'Incomplete');
    await navigate(page, 'Modules');
    const used = page.getByRole('table', { name: 'Modules' }).getByRole('cell');
    await sees(used, 'slow/net/aws');
    expect((await used.allInnerTexts()).slice(0, 3)).toEqual(['slow/net/aws', '1.0.0', '1']);
    await navigate(page, 'Overview');
    for (const text of ['1 served', '2 refused']) await sees(page, text);
    await sees(page.getByRole('table', { name: 'Consumers on an older Baseline' }), 'laptop');

    expect((await fetch(unfetched)).status).toBe(200);
    expect(await outcomes()).toContain('4.0.0 served');
    const { days, stale_consumers } = await api(getOverview, { params });
    expect([days.reduce((sum, { served }) => sum + served, 0), stale_consumers]).toEqual([2, 0]);
  });

  it("says what the Overview's charts count", async () => {
    const org = await organization('charted');
    const page = await signedIn(org.owner);
    await open(page, org.at());
    await sees(page, 'Builds made for downloads, by UTC day');
  });

  it("retries a failure under today's Baseline, says that the package is pinned, and drops the old failure", async () => {
    const org = await organization('retried');
    await org.enforce('lifecycle_ignore_tags');
    await org.download('acme/broken/aws');
    await org.enforce('provisioner_remove_blocks');
    const page = await signedIn(org.owner);
    await open(page, org.at());
    const failures = page.getByRole('link', { name: 'acme/broken/aws' });
    await failures.click();
    await sees(page.getByRole('note'), 'acme/broken/aws 1.0.0 is pinned');

    await press(page, 'Retry');
    await sees(page, 'Snapshot 2');
    await sees(page.getByRole('alert'), 'main.tf');
    const newest = new URL(page.url()).pathname;
    await open(page, org.at());
    await failures.first().waitFor();
    expect(await failures.evaluateAll((links) => links.map((link) => link.getAttribute('href')))).toEqual([
      newest,
    ]);
  });

  it('shows the person behind each download, and filters by one', async () => {
    const org = await organization('people');
    const member = await org.add('member');
    const { token } = await member.api(createToken, { params: org.params, body: { name: 'laptop' } });
    await org.download('acme/job/null');
    await fetch(`${stack.forkless.url}/acme/key/aws`, { headers: { authorization: `Bearer ${token}` } });
    const page = await signedIn(org.owner);
    await open(page, org.at('/downloads'));
    await sees(row(page, 'acme/job/null'), org.owner.email);

    await fill(page, { Person: 'mem' });
    await page.getByRole('option', { name: member.email }).click();
    await row(page, 'acme/job/null').waitFor({ state: 'detached' });
    await sees(row(page, 'acme/key/aws'), member.email);
  });

  it('finds audit events by a word of their action, and suggests actions', async () => {
    const org = await organization('searched');
    const { id } = await org.api(createToken, { params: org.params, body: { name: 'leaked' } });
    await org.api(revokeToken, { params: { ...org.params, id } });
    const page = await signedIn(org.owner);
    await open(page, org.at('/audit'));
    await row(page, 'organization.create').waitFor();

    await fill(page, { Action: 'revoke' });
    await page.getByRole('option', { name: 'waiver.revoke' }).waitFor();
    await row(page, 'organization.create').waitFor({ state: 'detached' });
    await sees(row(page, 'token.revoke'), 'leaked');
  });
}
