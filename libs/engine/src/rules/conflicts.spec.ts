import { findConflicts } from '..';
import { ignore, patch, rule, serverWith, set, unignore } from '../fixtures/patch';

const on = (match, change) => ({ match, ...change });
const output = (value) => ({ add_block: { hcl: `output "o" { value = ${value} }` } });
const terraform = { terraform: true };

function conflictOf(a, b) {
  const rules = [rule('one', a), rule('two', b)];
  expect(findConflicts(rules.toReversed())).toEqual(findConflicts(rules));
  return findConflicts(rules)[0];
}

it.each([
  [
    ignore('scaling.0.min'),
    unignore('scaling[0].min'),
    'one ignores scaling[0].min and the other stops ignoring it on x_server',
  ],
  [ignore('scaling'), unignore('scaling[0].min'), 'stops ignoring'],
  [set('size', 1), on({ resource: '*_server' }, set('size', 2)), 'give size different values on x_server'],
  [set('scaling.min', 1), set('scaling[0].min', 2), 'different values'],
  [set('tags', '{}'), set('tags.A', '"1"'), 'different values'],
  [set('lifecycle.ignore_changes', '[]'), ignore('name'), 'different values'],
  [set('count', 1), set('for_each', '{}'), 'count and the other for_each'],
  [
    { remove: { path: 'lifecycle' } },
    { require: { condition: 'true', message: 'm' } },
    'one removes lifecycle',
  ],
  [{ remove: {} }, set('lifecycle.prevent_destroy', true), 'one removes the block'],
  [output(1), on({ variable: '*' }, output(2)), 'different blocks named output.o'],
  [
    { replace_ref: { from: 'var.a', to: 'var.b' } },
    { replace_ref: { from: 'var.a', to: 'var.c' } },
    'two others',
  ],
  [
    on(terraform, set('required_providers.x.version', '"1"')),
    on(terraform, { relax_version: { providers: '*' } }),
    'version constraint of x',
  ],
])('%j contradicts %j', (a, b, why) => {
  expect(conflictOf(a, b)).toEqual({ rules: ['one', 'two'], message: expect.stringContaining(why) });
});

it.each([
  [ignore('scaling[0].min'), unignore('scaling[0].max')],
  [ignore('name'), on({ resource: 'y_*' }, unignore('name'))],
  [set('groups', '[1,2]'), set('groups', '[1, 2]')],
  [set('port[0].label', 1), set('port[1].label', 2)],
  [on({ resource: '*', name: 'a*' }, set('size', 1)), on({ resource: '*', name: 'b*' }, set('size', 2))],
  [on({ resource: '*', dir: '.' }, set('size', 1)), on({ resource: '*', dir: 'modules/*' }, set('size', 2))],
  [
    { when: { has: 'name' }, ...set('size', 1) },
    { unless: { has: 'name' }, ...set('size', 2) },
  ],
  [{ remove: {} }, on({ resource: 'x_*' }, ignore('tags'))],
  [output(1), output(1)],
])('%j goes with %j', (a, b) => expect(conflictOf(a, b)).toBeUndefined());

it('marks both rules, applies neither, and needs no match', () => {
  const result = patch('locals {}\n', [
    rule('two', set('size', 1)),
    rule('three', ignore('name')),
    rule('one', set('size', 2)),
  ]);
  expect(result.rules.map(({ outcome }) => outcome)).toEqual(['conflict', 'not_applicable', 'conflict']);
  expect(result).toMatchObject({ ok: false, message: expect.stringContaining('"one" and "two"') });
});

it('fails rules that undo each other in a way that no definition shows', () => {
  const swap = (from, to) => rule(from, { replace_ref: { from: `var.${from}`, to: `var.${to}` } });
  const source = `${serverWith('name = var.a')}variable "a" {}\nvariable "b" {}\nvariable "c" {}\n`;
  expect(patch(source, [swap('a', 'b'), swap('b', 'c'), swap('c', 'a')]).message).toContain('never settle');
});
