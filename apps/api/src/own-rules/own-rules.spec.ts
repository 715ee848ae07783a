import {
  deleteOwnRule,
  deleteRuleset,
  getOwnRule,
  getRuleset,
  listOwnRules,
  listRulesets,
  putOwnRule,
  putRuleset,
  validateOwnRule,
} from '@forkless/contracts';
import { stringify } from 'yaml';
import { ownRule, refusalText } from '../fixtures/policy-data';
import { testApi } from '../fixtures/test-api';

let t;
let org;
let call;

beforeAll(async () => {
  t = await testApi();
});
beforeEach(async () => {
  org = await t.createOrg();
  call = (route, { params, ...input } = {}) =>
    org.api(route, { params: { ...org.params, ...params }, ...input });
});

const saveRule = (id, body, ifMatch) => call(putOwnRule, { params: { id }, body, ifMatch });
const saveRuleset = (name, body, ifMatch) => call(putRuleset, { params: { name }, body, ifMatch });

describe('own rules', () => {
  it('reads YAML with a BOM and CRLF as it reads JSON, and keeps its comments', async () => {
    const yaml = `\uFEFF# Ours\n${stringify(ownRule('ours', 'acl'))}`.replaceAll('\n', '\r\n');
    const { definition, etag } = await saveRule('ours', { ...ownRule('ours', 'acl'), id: undefined });
    expect(await saveRule('OURS', { yaml }, etag)).toMatchObject({ definition, yaml });
    expect(await refusalText(saveRule('ours', { yaml }, etag))).toMatch(/^412/);
    expect((await call(listOwnRules)).items).toMatchObject([{ id: 'ours', yaml }]);
  });

  it.each([
    ['lifecycle_ignore_tags', ownRule('lifecycle_ignore_tags', 'acl'), /^400 id: A built-in/],
    ['ours', ownRule('theirs', 'acl'), /^400 id: .*'theirs'.*'ours'/],
    ['ours', { ...ownRule('ours', 'acl'), aliases: ['a'] }, /^400 aliases/],
    ['ours', { id: 'ours', title: 'No edits' }, /^400 edits/],
    ['ours', { yaml: 'id: ours\ntitle: [' }, /^400 yaml: This is not valid YAML.*line 2/s],
    ['ours', { yaml: stringify({ ...ownRule('ours', 'acl'), title: '\0' }) }, /^400 title/],
    ['ours', { yaml: 7 }, /^400 yaml/],
  ])('refuses a bad rule under the id %s, case %#', async (id, body, expected) => {
    expect(await refusalText(saveRule(id, body))).toMatch(expected);
    expect(await refusalText(call(getOwnRule, { params: { id } }))).toMatch(/^404/);
  });

  it('tells the line and field of an error', async () => {
    const yaml =
      'id: ours\ntitle: Ours\nedits:\n  - match: { resource: a }\n    set: { path: 7, value: b }\n';
    expect(await call(validateOwnRule, { body: { yaml } })).toMatchObject({
      definition: null,
      errors: [{ line: 5, field: 'edits[0].set.path' }],
    });
  });

  it('neither breaks nor deletes a rule under a ruleset', async () => {
    await saveRule('ours', ownRule('ours', 'acl'));
    await saveRuleset('team', { rules: [{ rule: 'ours' }] });
    const needy = { ...ownRule('ours', '{{ params.path }}'), params: { path: { type: 'path' } } };
    expect(await refusalText(saveRule('ours', needy))).toMatch(/^409 This would break the ruleset 'team'/);
    expect(await refusalText(call(deleteOwnRule, { params: { id: 'ours' } }))).toMatch(
      /^409 .*ruleset 'team'/,
    );
    await call(deleteRuleset, { params: { name: 'team' } });
    await call(deleteOwnRule, { params: { id: 'ours' } });
    expect((await call(listOwnRules)).items).toEqual([]);
  });
});

describe('rulesets', () => {
  const rules = [{ rule: 'lifecycle_ignore_tags', params: { keys: ['Cost'] } }];

  it('hashes what a ruleset does, and tags all of it', async () => {
    const first = await saveRuleset('Fixed-Size', { rules });
    const described = await saveRuleset('fixed-size', { rules, description: 'Ours' }, first.etag);
    expect(described.content_hash).toBe(first.content_hash);
    expect(await refusalText(saveRuleset('fixed-size', { rules: [] }, first.etag))).toMatch(/^412/);
    expect(await call(getRuleset, { params: { name: 'fixed-size' } })).toEqual(described);
    expect((await saveRuleset('fixed-size', { rules: [] })).content_hash).not.toBe(first.content_hash);
  });

  it("limits the size of an organization's policy, and lets it shrink", async () => {
    const keys = Array.from({ length: 200 }, (_, index) => `${index}`.padEnd(3900, 'k'));
    const large = { rules: [{ rule: 'tags_require_keys', params: { keys } }] };
    await saveRuleset('a', large);
    const content = { rules: [], disable: [], description: '-'.repeat(15 * 2 ** 20) };
    await t.db.ruleset.create({ data: { organizationId: org.id, name: 'b', content, author: 'A' } });
    expect(await refusalText(saveRuleset('f', large))).toMatch(/^409 .*limited to 16 MiB/);
    await call(deleteRuleset, { params: { name: 'a' } });
    await saveRuleset('f', large);
  });

  it.each([
    ['a--b', { rules }, /^400 name/],
    ['team', { rules: [{ rule: 'tags_require_keys' }] }, /^400 rules\.0\.params\.keys/],
    ['team', { rules, disable: ['lifecycle_ignore_tag'] }, /^400 disable\.0: .*'lifecycle_ignore_tags'/],
  ])('refuses a bad ruleset named %s, case %#', async (name, body, expected) => {
    expect(await refusalText(saveRuleset(name, body))).toMatch(expected);
    expect((await call(listRulesets)).items).toEqual([]);
  });
});
