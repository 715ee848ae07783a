import {
  deleteFrameworkHost,
  enforceBaseline,
  getControl,
  getFramework,
  getRule,
  listControls,
  listFrameworkHosts,
  listFrameworks,
  listHosts,
  listRules,
  putBaselineDraft,
  putFrameworkHost,
  resolveCalls,
} from '@forkless/contracts';
import { refusalText } from '../fixtures/policy-data';
import { testApi } from '../fixtures/test-api';

const CONTROL = 'rds_db_instance_encryption_at_rest_enabled';
let t;
let org;
let operator;
let anyone;

beforeAll(async () => {
  t = await testApi();
  org = await t.createOrg();
  operator = await t.createUser({ isOperator: true });
  anyone = t.client();
});

const put = (label, body) => operator.api(putFrameworkHost, { params: { label }, body });
const labels = async (api, route) =>
  (await api(route, { params: org.params })).items.map(({ label }) => label);
const refusalOn = async (host) => {
  const body = { calls: [{ host, module: 'acme/db/aws', version: '1.0.0' }] };
  return (await org.api(resolveCalls, { params: org.params, body })).calls[0].refusal;
};

describe('the public catalog', () => {
  it('pages through every rule once', async () => {
    const { items } = await anyone(listRules, {});
    const first = await anyone(listRules, { query: { limit: 50 } });
    const rest = await anyone(listRules, { query: { limit: 50, cursor: first.next_cursor } });
    expect(items.length).toBeGreaterThan(50);
    expect([...first.items, ...rest.items]).toEqual(items);
    expect(rest.next_cursor).toBeNull();
  });

  it('shows a rule with its example, also by an alias', async () => {
    const rule = await anyone(getRule, { params: { id: 'pofix/prevent_destroy_data' } });
    expect(rule.example.unified).toMatch(/^\+ +prevent_destroy = true$/m);
    expect(await refusalText(anyone(getRule, { params: { id: 'lifecycle_ignore_tag' } }))).toMatch(
      /^404 .*'lifecycle_ignore_tags'/,
    );
  });

  it('shows controls with their clauses, and what a framework cannot enforce', async () => {
    const control = await anyone(getControl, { params: { id: CONTROL } });
    const soc2 = await anyone(getFramework, { params: { label: 'soc2' } });
    expect(control.example.passing).toContain('storage_encrypted');
    expect(soc2.controls).toContainEqual({
      id: CONTROL,
      title: control.title,
      clauses: control.clauses_by_framework.soc2,
    });
    expect(soc2.unenforceable).not.toEqual([]);
    expect((await anyone(listControls, {})).items.length).toBeGreaterThanOrEqual(120);
    expect(await labels(anyone, listFrameworks)).toHaveLength(28);
  });
});

describe('framework hosts', () => {
  it('switches one off and on, for an organization whose policy is cached too', async () => {
    expect(await refusalOn('gdpr')).toBeNull();
    await put('gdpr', { enabled: false });
    expect(await refusalOn('gdpr')).toMatch(/switched the 'gdpr' host off/);
    expect(await labels(anyone, listFrameworks)).not.toContain('gdpr');
    expect(await labels(org.api, listHosts)).not.toContain('gdpr');
    expect(await labels(operator.api, listFrameworkHosts)).toContain('gdpr');
    await put('gdpr', { enabled: true });
    expect(await refusalOn('gdpr')).toBeNull();
  });

  it('defines and deletes one', async () => {
    expect(await put('house', { name: 'House rules', controls: [CONTROL] })).toMatchObject({
      hostname: 'house.forkless.localhost',
      enabled: true,
      built_in: false,
    });
    expect(await put('house', { name: 'Ours' })).toMatchObject({ name: 'Ours', controls: [CONTROL] });
    expect(await refusalOn('house')).toBeNull();
    await expect(t.createOrg('house')).rejects.toThrow();
    await operator.api(deleteFrameworkHost, { params: { label: 'house' } });
    expect(await refusalOn('house')).toMatch(/Unknown host 'house'/);
  });

  it("warns before it deletes one that a Baseline requires, and keeps that Baseline's controls", async () => {
    await put('needed', { controls: [CONTROL] });
    const [enforcing, drafting] = [await t.createOrg('enforcing'), await t.createOrg('drafting')];
    const body = {
      rules: [],
      frameworks: ['needed', 'gdpr'],
      control_overrides: [{ frameworks: ['needed', 'gdpr'], mode: 'warn' }],
    };
    for (const { api, params } of [enforcing, drafting]) await api(putBaselineDraft, { params, body });
    await enforcing.api(enforceBaseline, { params: enforcing.params });

    const params = { label: 'needed' };
    expect(await refusalText(operator.api(deleteFrameworkHost, { params }))).toMatch(
      /^409 .*drafting, enforcing.*force=true/,
    );
    const { items } = await operator.api(listFrameworkHosts, {});
    expect(items.find(({ label }) => label === 'needed').required_by).toEqual(['drafting', 'enforcing']);

    await operator.api(deleteFrameworkHost, { params, query: { force: true } });
    for (const { api, params } of [enforcing, drafting]) {
      const { enforced } = await api(enforceBaseline, { params });
      expect(enforced.config).toMatchObject({ frameworks: ['gdpr'], controls: [CONTROL] });
      expect(enforced.config.control_overrides).toEqual([
        { frameworks: ['gdpr'], mode: 'warn' },
        { controls: [CONTROL], mode: 'warn' },
      ]);
    }
  });

  it.each([
    [() => put('soc2', { controls: [CONTROL] }), /^400 controls: .*built in/],
    [() => put('new-one', {}), /^400 controls: is required/],
    [() => put('new-one', { controls: ['rds_encryption'] }), /^400 controls\.0: Unknown control/],
    [() => put('no.dots', { controls: [CONTROL] }), /^400 label/],
    [() => put('registry', { controls: [CONTROL] }), /^409/],
    [() => put(org.slug, { controls: [CONTROL] }), /^409/],
    [() => operator.api(deleteFrameworkHost, { params: { label: 'soc2' } }), /^409 .*Switch it off/],
  ])('refuses case %#', async (call, expected) => {
    expect(await refusalText(call())).toMatch(expected);
  });
});
