import { findConflicts } from '..';
import { ignore, lifecycleWith, patch, rule, serverWith, set } from '../fixtures/patch';

const source = serverWith('name = "n"', 'groups = ["a"]');
const owner = set('tags.Owner', '"platform"');
const pair = (change, ignoring) => [rule('writes', change), rule('ignores', ignoring)];

it.each([
  [owner, ignore('tags["Owner"]')],
  [owner, ignore('tags')],
  [set('tags', '{}'), ignore('tags["Owner"]')],
  [set('scaling.min', 1), ignore('scaling[0].min')],
  [owner, set('lifecycle.ignore_changes', '[name, tags]')],
  [owner, set('lifecycle.ignore_changes', 'all')],
  [{ remove: { path: 'name' } }, ignore('name')],
  [{ list_add: { path: 'groups', values: ['"b"'] } }, ignore('groups')],
  [{ list_remove: { path: 'groups', values: ['"a"'] } }, ignore('groups')],
])('%j is cancelled by %j', (change, ignoring) => {
  const message = expect.stringMatching(/"ignores" and "writes" contradict .* ignores changes to/);
  expect(findConflicts(pair(change, ignoring))).toEqual([{ rules: ['ignores', 'writes'], message }]);
  expect(patch(source, pair(change, ignoring))).toMatchObject({
    ok: false,
    rules: Array(2).fill({ outcome: 'conflict', message }),
  });
});

it.each([
  [owner, ignore('tags["Cost"]')],
  [owner, { match: { resource: 'y_*' }, ...ignore('tags') }],
  [set('scaling[0].min', 1), ignore('scaling[0].max')],
  [set('lifecycle.prevent_destroy', true), set('lifecycle.ignore_changes', 'all')],
])('%j holds beside %j', (change, ignoring) => {
  expect(findConflicts(pair(change, ignoring))).toEqual([]);
  expect(patch(source, pair(change, ignoring))).toMatchObject({ ok: true, warnings: [] });
});

it('refuses no module in which the two rules never meet', () => {
  expect(patch('locals {}\n', pair(owner, ignore('tags'))).ok).toBe(true);
});

it('lets one rule write a value for new resources only', () => {
  expect(patch(source, rule('both', [owner, ignore('tags')]))).toMatchObject({ ok: true, warnings: [] });
});

it.each(['[tags]', 'all'])("warns when the module's own ignore_changes = %s hides a change", (list) => {
  expect(patch(lifecycleWith(`ignore_changes = ${list}`), rule('writes', owner))).toMatchObject({
    ok: true,
    warnings: [{ code: 'rule_change_ignored', message: expect.stringContaining('tags.Owner of x_server.a') }],
  });
});
