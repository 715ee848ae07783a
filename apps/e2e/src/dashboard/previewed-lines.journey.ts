import {
  createClient,
  createOrg,
  createToken,
  getOrgPreview,
  getPreview,
  putRuleset,
  startOrgPreview,
  startPreview,
} from '@forkless/contracts';
import { waitFor } from '@forkless/testing';
import { applyPatch } from 'diff';
import fc from 'fast-check';
import { commandLine } from '../fixtures/command-line';
import { installing, upstreamFiles } from './fixtures/installing';
import { organization } from './fixtures/people';
import { stack } from './fixtures/stack';

const STORE = 'acme/store/aws';
const PROTECT = 'lifecycle_prevent_destroy_data';
const TAGS = 'lifecycle_ignore_tags';
const PLAIN = 'provisioner_remove_blocks';

const rarely = <Value>(value: Value, usual?) => fc.constantFrom(usual, usual, usual, value);
const entriesOf = (...entries) =>
  fc.uniqueArray(fc.constantFrom(...entries), { maxLength: 2, selector: ({ rule }) => rule });
const COMPATIBLE = [
  { rule: PROTECT },
  { rule: PLAIN },
  { rule: TAGS },
  { rule: TAGS, params: { keys: ['Owner'] } },
  { rule: 'lifecycle_prevent_destroy_encryption' },
];
const SCOPED = { rule: PROTECT, modules: ['acme/job/*'] };

const baselines = fc.record({
  rules: entriesOf(...COMPATIBLE, SCOPED),
  caller_rules: fc.constantFrom('any', 'none', [PLAIN, TAGS]),
  own_host_only: rarely(true, false),
  allowed_modules: rarely([{ module: 'acme/*/aws', versions: '< 1.1' }], null),
});
const rulesets = fc.record({ rules: entriesOf(...COMPATIBLE, SCOPED), disable: rarely([PLAIN], []) });
const choices = fc.record({
  module: fc.constantFrom(STORE, STORE, 'acme/job/null'),
  version: rarely('1.0.0'),
  rules: entriesOf(...COMPATIBLE, { rule: 'lifecycle_allow_destroy' }, { rule: 'tags_require_keys' }),
  framework: rarely('cis'),
  ruleset: fc.constantFrom(undefined, 'ours'),
  disable: rarely([PROTECT], []),
  baseline: fc.constantFrom('enforced', 'enforced', 'enforced', 'enforced', 'draft', 'none'),
});

/** A preview with its result, or the refusal that came in its place. */
async function previewed(start, follow) {
  const started = await start.catch((error) => {
    if (![400, 403].includes(error.problem?.status)) throw error;
    return { refusal: error.message };
  });
  if (started.refusal) return started;
  await waitFor(async () => (await follow(started.id)).status !== 'running');
  return { ...started, result: (await follow(started.id)).result };
}

const inOrganization = ({ api, params }, body) =>
  previewed(api(startOrgPreview, { params, body }), (id) =>
    api(getOrgPreview, { params: { ...params, id } }),
  );

const offered = ({ sources, result }) =>
  ['registry', 'url'].filter((form) => result?.servable && sources[form].source);

function withDiff({ module, version, files }) {
  const upstream = upstreamFiles(module, version);
  return {
    ...upstream,
    ...Object.fromEntries(files.map(({ path, unified }) => [path, applyPatch(upstream[path], unified)])),
  };
}

/** The same choices as a URL source, on each host that could serve them. */
function plainLines(slug, { module, version, rules, framework, ruleset, disable }) {
  const query = {
    version,
    ruleset,
    add_rules: rules.map(({ rule }) => rule).join(),
    disable: disable.join(),
  };
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  return (framework ? [framework] : [slug, 'registry']).map(
    (label) => `${stack.forkless.url}/_/${label}/${module}?${search}`,
  );
}

export function previewedLines() {
  let home;
  beforeAll(async () => (home = await organization('previewed')));

  async function another(slug) {
    await home.api(createOrg, { body: { slug } });
    const org = { api: home.api, params: { org: slug } };
    return { ...org, ...(await installing(org)) };
  }

  it('download exactly its diff, and are withheld only from what no line downloads', async () => {
    const seen = { organizations: 0, registry: 0, url: 0, withheld: 0, refused: 0 };
    const policies = fc.record({ enforced: fc.option(baselines), draft: baselines, ruleset: rulesets });
    await fc.assert(
      fc.asyncProperty(
        policies,
        fc.array(choices, { minLength: 6, maxLength: 6 }),
        async (policy, chosen) => {
          const slug = `previewed-${++seen.organizations}`;
          const org = await another(slug);
          await org.api(putRuleset, { params: { ...org.params, name: 'ours' }, body: policy.ruleset });
          if (policy.enforced) await org.enforce(policy.enforced);
          await org.draft(policy.draft);

          for (const choice of chosen) {
            const preview = await inOrganization(org, choice);
            const forms = offered(preview);
            for (const form of forms) {
              expect(await org.install(preview.sources[form].source, preview.version)).toEqual(
                withDiff(preview.result),
              );
              seen[form]++;
            }
            const isPlain = choice.baseline === 'enforced' && choice.rules.every(({ params }) => !params);
            if (forms.length === 0) seen[preview.result?.servable ? 'withheld' : 'refused']++;
            if (forms.length > 0 || !isPlain) continue;
            expect(preview.refusal ?? preview.result.error).toEqual(expect.any(String));
            for (const line of plainLines(slug, choice))
              expect([line, await org.isServed(line)]).toEqual([line, false]);
          }
        },
      ),
      { seed: 7, numRuns: 14, endOnFailure: true },
    );
    expect(Object.entries(seen).filter(([, count]) => count < 5)).toEqual([]);
  });

  it('are offered for a ruleset once it is saved', async () => {
    const org = await another('previewed-rulesets');
    const content = { rules: [{ rule: TAGS, params: { keys: ['Owner'] } }], disable: [] };
    const body = { module: STORE, baseline: 'enforced', ruleset: 'ours', ruleset_content: content };
    const unsaved = await inOrganization(org, body);
    expect(unsaved.result.outcomes[TAGS].outcome).toBe('enforced');
    expect(unsaved.sources.url).toEqual({
      source: null,
      reason: expect.stringContaining('Save the ruleset'),
    });
    await org.api(putRuleset, { params: { ...org.params, name: 'ours' }, body: content });
    expect(offered(await inOrganization(org, body))).toEqual(['registry', 'url']);
  });

  it('need no account, and download the diff where no Baseline is Enforced', async () => {
    const org = await another('previewed-public');
    const anyone = createClient({ baseUrl: `${stack.forkless.url}/api/v1` });
    const body = { module: STORE, rules: [{ rule: PROTECT }], framework: 'cis' };
    const preview = await previewed(anyone(startPreview, { body }), (id) =>
      anyone(getPreview, { params: { id } }),
    );
    expect(offered(preview)).toEqual(['url']);
    expect(await org.install(preview.sources.url.source)).toEqual(withDiff(preview.result));
  });

  it('are printed by `forkless preview`, which starts from the Enforced Baseline', async () => {
    const org = await another('previewed-cli');
    await org.enforce({ rules: [{ rule: PROTECT }] });
    const { token } = await org.api(createToken, {
      params: org.params,
      body: { name: 'cli', scopes: ['read'] },
    });
    const cli = commandLine(undefined, { FORKLESS_TOKEN: token });
    const preview = (...args) => cli.run('preview', STORE, '--registry', stack.forkless.url, ...args);

    const { stdout } = await preview('--rules', TAGS);
    expect(stdout).toContain('+    prevent_destroy = true');
    const installed = await org.install(/^ {2}source = "(http.+)"$/m.exec(stdout)![1]);
    expect(installed['main.tf']).toMatch(/prevent_destroy = true/);
    expect(installed['main.tf']).toMatch(/ignore_changes/);

    const contradicting = await preview('--rules', 'lifecycle_allow_destroy');
    expect(contradicting).toMatchObject({ code: 1, stdout: expect.stringContaining('would be refused') });
    expect(contradicting.stdout).not.toContain(stack.forkless.url);
  });
}
