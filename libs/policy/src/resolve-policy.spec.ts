import { ruleDefinitionSchema } from '@forkless/engine';
import { baselineConfigSchema, rulesetContentSchema } from '@forkless/model';
import fc from 'fast-check';
import { callerRequest, checkBaseline, freezeDraft, parseParameters, PolicyRefusal, resolvePolicy } from '.';
import { library } from './fixtures/library';

const now = new Date('2030-06-01T00:00:00Z');
const protect = [{ rule: 'protect' }];

const baselines = {
  none: null,
  protect: { rules: protect },
  any: { rules: protect, caller_rules: 'any' },
  listed: { rules: protect, caller_rules: ['ignore_version'] },
  elsewhere: { rules: [{ rule: 'protect', modules: ['acme/queue/*'] }] },
  tags: { rules: [{ rule: 'ignore_tags', params: { keys: ['Owner'] } }] },
  gdpr: { rules: [], frameworks: ['gdpr'], caller_rules: 'any' },
  control: { rules: [], controls: ['multi_az'] },
  confined: { rules: protect, own_host_only: true },
  'other modules': { rules: [], allowed_modules: [{ module: 'acme/queue/aws' }] },
  'version 1': { rules: [], allowed_modules: [{ module: 'acme/*', versions: '~> 1.0' }] },
  'version 2': { rules: [], allowed_modules: [{ module: 'acme/*', versions: '~> 2.0' }] },
};

const waiver = (target, more = {}) => ({
  id: 'w1',
  target,
  modules: ['acme/db/*'],
  reason: 'Migration',
  expiresAt: new Date('2030-07-01T00:00:00Z'),
  automatic: false,
  ...more,
});

const waivers = {
  none: [],
  rule: [waiver('protect')],
  control: [waiver('encrypted')],
  expired: [waiver('protect', { expiresAt: now })],
  elsewhere: [waiver('protect', { modules: ['acme/queue/*'] })],
  automatic: [waiver('protect', { automatic: true }), waiver('encrypted', { automatic: true })],
  'automatic, expired': [waiver('protect', { automatic: true, expiresAt: now })],
};

const rulesets = new Map(
  Object.entries({
    tags: { rules: [{ rule: 'ignore_tags', params: { keys: ['Cost'] } }] },
    loose: { rules: [{ rule: 'unprotect' }] },
    blind: { rules: [{ rule: 'ignore_encryption', modules: ['acme/vendored/aws'] }] },
    rebuild: { rules: [], disable: ['protect'] },
  }).map(([name, content]) => [name, rulesetContentSchema.parse(content)]),
);

function resolve(label, baseline, query, waiving = 'none', { purpose = 'download', ...changes } = {}) {
  const config = baselines[baseline] && baselineConfigSchema.parse(baselines[baseline]);
  const frozen = config && { ...freezeDraft(library, config), id: 'snapshot', number: 1 };
  const organization = {
    slug: 'acme',
    library,
    baseline: frozen,
    rulesets,
    waivers: waivers[waiving],
    ...changes,
  };
  const request = callerRequest('acme/db/aws', '1.2.0', parseParameters(new URLSearchParams(query), null));
  return resolvePolicy({ organization, label, request, now, purpose });
}

/** Such as `protect@baseline=waived encrypted`, or the refusal. */
function outcome(...question) {
  try {
    const { rules, controls } = resolve(...question);
    const leftOut = (item) => (item.leftOut ? `=${item.leftOut.outcome}` : '');
    return [
      ...rules.map((rule) => `${rule.definition.id}@${rule.origin}${leftOut(rule)}`),
      ...controls.map((control) => control.id + leftOut(control)),
    ].join(' ');
  } catch (error) {
    if (!(error instanceof PolicyRefusal)) throw error;
    return `${error.status} ${error.message}`;
  }
}

const onEveryHost = (baseline, query, waiving, expected) => [
  ['registry', baseline, query, waiving, expected],
  ['acme', baseline, query, waiving, expected],
  [
    'gdpr',
    baseline,
    query,
    waiving,
    typeof expected === 'string' ? `${expected} encrypted`.trim() : expected,
  ],
];

// prettier-ignore
const table = [
  ...onEveryHost('none', '', 'none', ''),
  ...onEveryHost('protect', '', 'none', 'protect@baseline'),
  ...onEveryHost('protect', 'add_rules=old/protect', 'none', 'protect@baseline'),
  ...onEveryHost('any', 'add_rules=ours', 'none', 'ours@url protect@baseline'),
  ...onEveryHost('any', 'rules=ours', 'none', 'ours@url protect@baseline'),
  ...onEveryHost('listed', 'add_rules=ignore_version', 'none', 'ignore_version@url protect@baseline'),
  ...onEveryHost('protect', 'ruleset=tags', 'none', 'ignore_tags@ruleset protect@baseline'),
  ...onEveryHost('tags', 'ruleset=tags', 'none', 'ignore_tags@baseline ignore_tags@ruleset'),
  ...onEveryHost('tags', 'add_rules=ignore_tags', 'none', 'ignore_tags@baseline'),
  ...onEveryHost('any', 'add_rules=ours&disable=ours', 'none', 'ours@url=disabled protect@baseline'),
  ...onEveryHost('any', 'add_rules=unprotect', 'none', /^403 .*'unprotect'.*Baseline's rule 'protect'/),
  ...onEveryHost('protect', 'ruleset=loose', 'none', /^403 .*'unprotect' of ruleset 'loose'.*'protect'/),
  ...onEveryHost('any', 'add_rules=unprotect', 'rule', /^403 .*contradicts/),
  ...onEveryHost('any', 'add_rules=unprotect&disable=protect', 'rule', 'protect@baseline=waived unprotect@url'),
  ...onEveryHost('protect', 'disable=protect', 'none', /^403 The Baseline requires 'protect', and no approved waiver/),
  ...onEveryHost('protect', 'disable=OLD/protect', 'none', /^403 The Baseline requires 'protect'/),
  ...onEveryHost('protect', 'ruleset=rebuild', 'none', /^403 The Baseline requires 'protect'/),
  ...onEveryHost('protect', 'disable=protect', 'elsewhere', /^403 .*no approved waiver covers acme\/db\/aws/),
  ...onEveryHost('protect', 'disable=protect', 'control', /^403 .*no approved waiver/),
  ...onEveryHost('protect', 'disable=protect', 'expired', /^403 .*expired on 2030-06-01/),
  ...onEveryHost('protect', 'disable=protect', 'rule', 'protect@baseline=waived'),
  ...onEveryHost('protect', 'ruleset=rebuild', 'rule', 'protect@baseline=waived'),
  ...onEveryHost('protect', '', 'rule', 'protect@baseline'),
  ...onEveryHost('protect', '', 'automatic, expired', 'protect@baseline'),
  ...onEveryHost('gdpr', 'disable=encrypted', 'none', /^403 The Baseline requires 'encrypted'/),
  ...onEveryHost('gdpr', 'add_rules=ignore_encryption', 'none', /^403 .*'ignore_encryption'.*control 'encrypted'/),
  ...onEveryHost('gdpr', 'ruleset=blind', 'none', /^403 .*'ignore_encryption'.*control 'encrypted'/),
  ...onEveryHost('other modules', '', 'none', /^403 .*does not allow the module acme\/db\/aws/),
  ...onEveryHost('version 2', '', 'none', /^403 .*version 1\.2\.0.*'~> 2\.0'/),
  ...onEveryHost('version 1', '', 'none', ''),
  ...onEveryHost('any', 'add_rules=protcet', 'none', /^400 Unknown rule 'protcet'\. Did you mean 'protect'\?/),
  ...onEveryHost('any', 'add_rules=encrypted', 'none', /^400 'encrypted' is a control/),
  ...onEveryHost('any', 'disable=encrypt', 'none', /^400 .*Did you mean 'encrypted'\?/),
  ...onEveryHost('any', 'ruleset=tag', 'none', /^400 Unknown ruleset 'tag'\. Did you mean 'tags'\?/),
  ...onEveryHost('any', 'add_rules=ignore_tags', 'none', /^400 .*keys.*put the rule in a ruleset/),
  ['registry', 'none', 'add_rules=ours', 'none', 'ours@url'],
  ['registry', 'protect', 'add_rules=ours', 'none', 'ours@url protect@baseline'],
  ['registry', 'none', 'add_rules=protect,unprotect', 'none', /^400 .*'unprotect'.*'protect'.*Leave one/],
  ['registry', 'elsewhere', 'add_rules=unprotect', 'none', 'protect@baseline unprotect@url'],
  ['registry', 'elsewhere', 'add_rules=protect', 'none', 'protect@baseline protect@url'],
  ['registry', 'protect', '', 'automatic', 'protect@baseline=waived'],
  ['registry', 'protect', 'add_rules=protect', 'automatic', 'protect@baseline'],
  ['registry', 'gdpr', '', 'none', 'encrypted'],
  ['registry', 'gdpr', 'disable=encrypted', 'control', 'encrypted=waived'],
  ['registry', 'gdpr', 'disable=encrypted&add_rules=ignore_encryption', 'control', 'ignore_encryption@url encrypted=waived'],
  ['registry', 'confined', '', 'none', /^403 .*confines.*from 'registry' to 'acme'/],
  ['acme', 'confined', '', 'none', 'protect@baseline'],
  ['acme', 'none', 'add_rules=ours', 'none', /^403 .*does not permit adding the rule 'ours' \(it permits none\)/],
  ['acme', 'protect', 'add_rules=ours', 'none', /^403 .*does not permit/],
  ['acme', 'listed', 'add_rules=ours', 'none', /^403 .*permits only ignore_version/],
  ['acme', 'control', '', 'none', 'multi_az'],
  ['soc2', 'confined', '', 'none', /^403 .*confines/],
  ['soc2', 'none', '', 'none', 'encrypted multi_az'],
  ['soc2', 'none', 'disable=multi_az', 'none', 'encrypted multi_az=disabled'],
  ['soc2', 'none', 'add_rules=ignore_encryption', 'none', 'ignore_encryption@url encrypted multi_az'],
  ['soc2', 'none', '', 'automatic', 'encrypted=waived multi_az'],
  ['soc2', 'gdpr', 'disable=multi_az', 'none', 'encrypted multi_az=disabled'],
  ['soc2', 'control', 'disable=multi_az', 'none', /^403 The Baseline requires 'multi_az'/],
  ['hipaa', 'none', '', 'none', /^403 The operator has switched the 'hipaa' host off/],
  ['initech', 'none', '', 'none', /^403 Unknown host 'initech'\. This token belongs to/],
  ['soc3', 'none', '', 'none', /^403 Unknown host 'soc3'\. Did you mean 'soc2'\?/],
  ['globex', 'none', '', 'none', /^403 .*belongs to organization 'acme'/],
];

it.each(table)('host %s, Baseline %s, "%s", waiver %s', (label, baseline, query, waiving, expected) => {
  expect(outcome(label, baseline, query, waiving)).toEqual(
    typeof expected === 'string' ? expected : expect.stringMatching(expected),
  );
});

describe("a ruleset's rule that the Baseline has with other parameters", () => {
  const withDefault = (id, type, value, edit) =>
    ruleDefinitionSchema.parse({
      id,
      title: id,
      params: { p: { type, default: value } },
      edits: [{ match: { resource: 'aws_db_instance' }, ...edit }],
    });
  const ownRules = new Map(
    [
      withDefault('keys', 'list(string)', ['Cost'], {
        list_add: { path: 'lifecycle.ignore_changes', values: ['tags[{{ params.p }}]'] },
      }),
      withDefault('size', 'number', 20, { set: { path: 'allocated_storage', value: '{{ params.p }}' } }),
    ].map((definition) => [definition.id, definition]),
  );
  const beside = (held, ...wanted) => {
    const own = { ...library, ownRules };
    return outcome('acme', 'none', 'ruleset=team', 'none', {
      library: own,
      baseline: freezeDraft(own, baselineConfigSchema.parse({ rules: held })),
      rulesets: new Map([['team', rulesetContentSchema.parse({ rules: wanted })]]),
    });
  };
  const owner = { rule: 'keys', params: { p: ['Owner'] } };

  it('is applied as well, also when it takes the defaults', () => {
    expect(beside([owner], { rule: 'keys' })).toBe('keys@baseline keys@ruleset');
    expect(beside([], owner, { rule: 'keys' })).toBe('keys@ruleset keys@ruleset');
    expect(beside([{ rule: 'keys', params: { p: ['Cost'] } }], { rule: 'keys' })).toBe('keys@baseline');
  });

  it('is refused where both cannot hold, with a cure that works', () => {
    expect(beside([{ rule: 'size', params: { p: 50 } }], { rule: 'size' })).toMatch(
      /^403 .*'size' of ruleset 'team'.*Baseline's rule 'size'.*give both the same parameters/,
    );
  });
});

it('lets a preview go on past a conflict or a missing parameter', () => {
  expect(
    outcome('registry', 'confined', 'add_rules=unprotect,ignore_tags', 'none', { purpose: 'preview' }),
  ).toBe('ignore_tags@url protect@baseline unprotect@url');
});

it('applies the definition that the snapshot froze, whatever the library has now', () => {
  const changed = { ...library, rules: new Map(), frameworks: new Map() };
  expect(resolve('acme', 'protect', '', 'none', { library: changed }).rules[0].definition).toBe(
    library.rules.get('protect'),
  );
  expect(outcome('acme', 'gdpr', '', 'none', { library: changed })).toBe('encrypted');
  expect(outcome('acme', 'protect', 'disable=protect', 'rule', { library: changed })).toBe(
    'protect@baseline=waived',
  );
});

it("prefers an organization's rule to a built-in one that took its id", () => {
  const ownRules = new Map([['protect', { ...library.ownRules.get('ours'), id: 'protect' }]]);
  const { rules } = resolve('registry', 'none', 'add_rules=protect', 'none', {
    library: { ...library, ownRules },
  });
  expect(rules).toMatchObject([{ definedBy: 'organization', definition: { title: 'ours' } }]);
});

it('gives one policy for every spelling of a request', () => {
  expect(resolve('soc2', 'any', 'rules= OURS ,,ours&add_rules=Ignore_Version&terraform-get=1')).toEqual(
    resolve('soc2', 'any', 'add_rules=ignore_version,ours'),
  );
});

it('serves no request that weakens a Baseline without a waiver in force', () => {
  const ids = [...library.rules.keys(), 'old/protect', 'ours'];
  const request = fc.record({
    add_rules: fc.subarray(ids, { maxLength: 2 }).map(String),
    disable: fc.subarray([...ids, ...library.controls.keys()], { maxLength: 2 }).map(String),
    ruleset: fc.constantFrom('', ...rulesets.keys()),
  });
  const lapsed = fc.constantFrom('none', 'expired', 'elsewhere', 'automatic, expired');
  let served = 0;
  fc.assert(
    fc.property(fc.constantFrom('registry', 'acme', 'soc2'), request, lapsed, (label, query, waiving) => {
      const [withRule, withControl] = ['any', 'gdpr'].map((name) =>
        outcome(label, name, query, waiving).split(' '),
      );
      if (!/^40\d/.test(withRule[0])) {
        served++;
        expect(withRule).toContain('protect@baseline');
        expect(withRule.filter((entry) => /^unprotect@\w+$/.test(entry))).toEqual([]);
      }
      if (!/^40\d/.test(withControl[0])) {
        expect(withControl).toContain('encrypted');
        expect(withControl.filter((entry) => /^ignore_encryption@\w+$/.test(entry))).toEqual([]);
      }
    }),
    { seed: 4, numRuns: 400 },
  );
  expect(served).toBeGreaterThan(40);
});

describe("a rule that ignores what the Baseline's rule writes", () => {
  const edits = [{ match: { resource: 'aws_db_instance' }, set: { path: 'engine_version', value: '"17"' } }];
  const ownRules = new Map([['version', ruleDefinitionSchema.parse({ id: 'version', title: 'V', edits })]]);
  const own = { ...library, ownRules };
  const config = (...ids) =>
    baselineConfigSchema.parse({ rules: ids.map((rule) => ({ rule })), caller_rules: 'any' });
  const under = (draft, query) =>
    outcome('acme', 'none', query, 'none', { library: own, baseline: freezeDraft(own, draft) });

  it('is refused when a caller adds it, naming both', () => {
    expect(under(config('version'), 'add_rules=ignore_version')).toMatch(
      /^403 .*'ignore_version'.*Baseline's rule 'version'.*ignores changes to engine_version/,
    );
  });

  it('cannot be Enforced, and is left to the build where an older release did that', () => {
    const both = config('version', 'ignore_version');
    expect(checkBaseline(own, both)).toMatchObject([
      { kind: 'conflict', ids: ['version', 'ignore_version'] },
    ]);
    expect(under(both, '')).toBe('ignore_version@baseline version@baseline');
  });
});
