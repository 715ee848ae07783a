import {
  deleteRuleset,
  enforceBaseline,
  getBaseline,
  getOwnRule,
  getRuleset,
  putBaselineDraft,
  putOwnRule,
  putRuleset,
} from '@forkless/contracts';
import { button, enter, fill, open, pick, press, sees } from './fixtures/actions';
import { organization, signedIn } from './fixtures/people';
import { expectRefusal } from './fixtures/stack';

const MINE = { rule: 'provisioner_remove_blocks' };
const THEIRS = { rule: 'lifecycle_prevent_destroy_data' };
const requiring = (...keys) => ({ rule: 'tags_require_keys', params: { keys } });

export function rivalEdits() {
  it("merges another admin's draft, and asks about what clashes", async () => {
    expectRefusal(412);
    const { api, params, at, owner } = await organization('rivals');
    const saved = async () => (await api(getBaseline, { params })).draft;
    await api(putBaselineDraft, { params, body: { rules: [requiring('Owner')] } });
    const page = await signedIn(owner);
    await open(page, at('/baseline'));
    await pick(page, 'Add a rule', MINE.rule);
    await enter(page, 'keys', 'Team');
    const theirs = { rules: [requiring('Budget'), THEIRS], own_host_only: true };
    await api(putBaselineDraft, { params, body: theirs });

    await press(page, 'Save draft');
    await sees(
      page.getByRole('note').filter({ hasText: 'The Baseline changed while you were editing' }),
      THEIRS.rule,
    );
    const clash = page.getByRole('radiogroup', { name: 'Rule tags_require_keys: keys' });
    expect(await clash.innerText()).toMatch(/Owner, Team.*Budget/s);
    expect(await button(page, 'Merge').isDisabled()).toBe(true);
    expect(await saved()).toMatchObject(theirs);

    await clash.getByLabel('Keep mine').check();
    await press(page, 'Merge');
    // An Enforce changes the ETag, but is no rival to a draft.
    await api(enforceBaseline, { params, body: {} });
    await press(page, 'Save draft');
    await sees(page, 'Draft saved');
    expect(await saved()).toMatchObject({
      rules: [requiring('Owner', 'Team'), MINE, THEIRS],
      own_host_only: true,
    });
  });

  it('goes on with a ruleset that another admin changed or deleted', async () => {
    expectRefusal(404, 412);
    const org = await organization('rival-rulesets');
    const params = { ...org.params, name: 'careful' };
    await org.api(putRuleset, { params, body: { rules: [] } });
    const page = await signedIn(org.owner);
    await open(page, org.at('/rulesets/careful'));
    await pick(page, 'Add a rule', MINE.rule);
    await fill(page, { Description: 'My words' });
    await org.api(putRuleset, { params, body: { description: 'Their words', rules: [THEIRS] } });
    await press(page, 'Save ruleset');
    await page.getByRole('radiogroup', { name: 'Description' }).getByLabel('Take theirs').check();
    await press(page, 'Merge');
    await press(page, 'Save ruleset');
    await sees(page, 'Ruleset saved');
    const merged = { description: 'Their words', rules: [MINE, THEIRS] };
    expect(await org.api(getRuleset, { params })).toMatchObject(merged);

    await org.api(deleteRuleset, { params });
    await press(page, 'Save ruleset');
    await sees(page.getByRole('alert'), 'Someone deleted');
    await Promise.all([
      page.waitForResponse((response) => response.request().method() === 'PUT'),
      press(page, 'Save ruleset'),
    ]);
    expect(await org.api(getRuleset, { params })).toMatchObject(merged);
  });

  it('goes on with an own rule that another admin changed', async () => {
    expectRefusal(412);
    const org = await organization('rival-rules');
    const params = { ...org.params, id: 'own' };
    const titled = (title) =>
      `id: own\ntitle: ${title}\nedits:\n  - match: { resource: '*' }\n    remove: { path: connection }\n`;
    await org.api(putOwnRule, { params, body: { yaml: titled('First') } });
    const page = await signedIn(org.owner);
    await open(page, org.at('/rules/own'));
    await page.getByRole('textbox', { name: 'The rule as YAML' }).fill(titled('Mine'));
    await org.api(putOwnRule, { params, body: { yaml: titled('Theirs') } });
    await press(page, 'Save rule');
    await sees(page.getByRole('radiogroup'), '+ title: Theirs');
    await page.getByLabel('Keep mine').check();
    await press(page, 'Merge');
    await press(page, 'Save rule');
    await sees(page, 'Rule saved');
    expect((await org.api(getOwnRule, { params })).title).toBe('Mine');
  });
}
