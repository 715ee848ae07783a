import { edit, ignore, patch, rule, serverWith, set } from '../fixtures/patch';

const source = `${serverWith('name = var.v', 'port { number = 1 }')}
resource "x_server" "b" {
  for_each = local.names
}

variable "v" { type = number }
locals { names = { a = x_server.a.id } }
output "o" { value = 1 }
`;
const onA = (change) => ({ match: { resource: 'x_server', name: 'a' }, ...change });
const add = (hcl) => onA({ add_block: { hcl } });

it.each([
  [onA(set('size', 'var.nope')), 'var.nope, which the module does not declare'],
  [onA(set('size', 'large')), 'put it in double quotes'],
  [onA(set('size', 'count.index')), 'without having count'],
  [onA(set('size', 'uper("a")')), 'no function "uper"'],
  [onA(set('size', '["a"]')), 'takes a single value'],
  [onA(set('count', 1)), 'without an index'],
  [onA({ list_add: { path: 'depends_on', values: ['x_server.b'] } }), 'depends on it in turn'],
  [onA(set('lifecycle.prevent_destroy', 'var.v')), 'only be true or false'],
  [onA(set('lifecycle.ignore_changes', '[colour]')), 'there is no "colour"'],
  [onA(set('depends_on', 'local.names')), 'only be a list of references'],
  [onA({ remove: {} }), 'x_server.a, which the module does not declare'],
  [onA({ remove: { path: 'port.number' } }), 'required argument "number"'],
  [{ match: { resource: '*', name: 'b' }, ...set('count', 1) }, 'both count and for_each'],
  [{ match: { variable: 'v' }, ...set('default', 'local.names') }, 'must be a constant'],
  [{ match: { variable: 'v' }, ...set('default', '"many"') }, 'must be a number'],
  [{ match: { output: 'o' }, remove: { path: 'value' } }, 'required argument "value"'],
  [onA({ require: { condition: '"var.v > 1"', message: 'm' } }), 'neither true nor false'],
  [add('resource "x_server" "c" { colour = 1 }'), '"colour", which its type lacks'],
  [add('output "p" { value = x_server.a.colour }'), 'read "colour" of x_server.a'],
  [add('output "p" { value = x_server.a[0].id }'), 'which has no count'],
  [add('output "p" { value = x_server.b.id }'), 'without a key'],
  [add('variable "count" {}'), 'cannot be named "count"'],
  [add('variable "w" { type = "string" }'), 'its type is none'],
  [add('variable "w" {\ntype = string\ndefault = 1.30\n}'), 'would become "1.3"'],
  [add('variable "w" {\ntype = list(number)\ndefault = ["a"]\n}'), 'an item of its default must be a number'],
  [add('variable "w" {\ntype = map(object({ a = bool }))\ndefault = { k = {} }\n}'), 'lacks "a"'],
  [add('resource "y_z" "c" { count = false }'), 'must be a whole number'],
  [add('resource "y_z" "c" { for_each = ["a"] }'), 'toset()'],
  [add('terraform {\nrequired_providers {\nx = { verison = "1" }\n}\n}'), 'has no "verison"'],
  [add('terraform {\nrequired_providers {\nx = { version = 6 }\n}\n}'), 'a version constraint is text'],
  [add('terraform { required_version = "latest" }'), 'a version constraint is text'],
  [onA(set('size', 't3.large')), 'put it in double quotes'],
  [onA(set('size', 'self.id')), 'self outside'],
  [onA(set('size', 'path.modul')), 'path.modul, which the module does not declare'],
  [onA(set('provider', 'x.other')), 'no provider x.other'],
  [onA({ list_add: { path: 'lifecycle.replace_triggered_by', values: ['var.v'] } }), 'only resources'],
  [
    { match: { output: 'o' }, list_add: { path: 'depends_on', values: ['x_server.a.id'] } },
    'whole resources',
  ],
])('%j fails', (change, why) => {
  const result = patch(source, [
    rule('guilty', change),
    rule('innocent', { match: { output: '*' }, ...set('description', '"d"') }),
  ]);
  expect(result).toMatchObject({ ok: false, outcome: 'failed', message: expect.stringContaining(why) });
  expect(result.rules[1].outcome).toBe('enforced');
});

it('judges the end result, so one edit may mend another', () => {
  const result = edit(source, [
    onA(set('count', 1)),
    onA({ replace_ref: { from: '{{ block.address }}', to: '{{ block.address }}[0]' } }),
  ]);
  expect(result).toMatchObject({ ok: true, text: expect.stringContaining('x_server.a[0].id') });
});

it("holds no rule to the upstream's own faults", () => {
  expect(edit(serverWith('colour = var.nope', 'old = 1'), [set('count', 1), ignore('old')]).outcome).toBe(
    'enforced',
  );
});

describe('a module that the package itself calls', () => {
  const files = {
    'main.tf': 'module "m" {\n  source = "./m"\n  v      = 1\n}\noutput "o" { value = module.m.inner }\n',
    'm/main.tf': 'variable "v" {}\noutput "inner" { value = 1 }\nprovider "x" { alias = "b" }\n',
  };

  it.each([
    [{ match: { variable: 'v' }, remove: {} }, 'pass "v", which m does not take'],
    [{ match: { output: 'inner' }, remove: {} }, 'read "inner" of module.m'],
    [{ match: { variable: 'v' }, add_block: { hcl: 'variable "w" {}' } }, 'not pass "w"'],
    [{ match: { provider: 'x' }, remove_provider: {} }, 'not pass the provider x.b'],
    [{ match: { module: 'm' }, ...set('w', 1) }, 'pass "w"'],
  ])('%j fails', (change, why) => expect(edit(files, change).message).toContain(why));
});

it.each([
  'variable "w" {\ntype = object({ a = optional(list(string), []), b = any })\ndefault = { b = [1], c = 2 }\n}',
  'variable "w" {\ntype = tuple([string, map(number)])\ndefault = [1, { a = "2", b = null }]\n}',
  'resource "y_z" "c" {\nprovisioner "p" { a = self.id }\n}',
  'provider "y" { alias = "b" }\nresource "y_z" "c" {\nprovider = y.b\ncount = "2"\n}',
  'terraform {\nrequired_providers {\ny = { version = ">= 1, != 1.2.0-rc1", configuration_aliases = [y.b] }\n}\n}\nresource "y_z" "c" { provider = y.b }',
  'locals { count = false }',
])('accepts %j', (hcl) => expect(edit(source, add(hcl)).outcome).toBe('enforced'));

describe('a cycle through a module call', () => {
  const files = {
    'main.tf': `resource "x_server" "before" {}
module "m" {
  source = "./m"
  v      = x_server.before.id
}
resource "x_server" "after" { name = module.m.free }
`,
    'm/main.tf':
      'variable "v" {}\nlocals { l = var.v }\noutput "bound" { value = local.l }\noutput "free" { value = 1 }\n',
  };
  const [before, call] = [{ resource: '*', name: 'before' }, { module: 'm' }];
  const waitFor = (address) => ({ list_add: { path: 'depends_on', values: [address] } });

  it.each([
    [before, waitFor('module.m'), 'failed'],
    [before, set('name', 'module.m.bound'), 'failed'],
    [call, waitFor('x_server.after'), 'failed'],
    [before, set('name', 'module.m.free'), 'enforced'],
    [call, set('v', 'x_server.after.id'), 'enforced'],
    [call, waitFor('x_server.before'), 'enforced'],
  ])('%j with %j is %s', (match, change, outcome) =>
    expect(edit(files, { match, ...change }).outcome).toBe(outcome),
  );
});
