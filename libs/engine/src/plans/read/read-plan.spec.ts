import { PlanError, readPlan } from '..';
import { callSteps } from './addresses';

const resource = (name: string, more = {}) => ({
  address: `aws_vpc.${name}`,
  mode: 'managed',
  type: 'aws_vpc',
  name,
  ...more,
});
const change = (name: string, actions: string[], more = {}) =>
  resource(name, { change: { actions, after: { secret: 'hunter2' } }, ...more });
const planOf = (changes: unknown, more = {}) => ({
  format_version: '1.2',
  resource_changes: changes,
  ...more,
});
const stateOf = (...resources: object[]) => ({ values: { root_module: { resources } } });

it('lists what will exist after the apply, without its values', () => {
  const plan = readPlan(
    planOf([
      change('made', ['create']),
      change('same', ['no-op']),
      change('changed', ['update']),
      change('replaced', ['create', 'delete']),
      change('deleted', ['delete']),
      change('forgotten', ['forget']),
      change('same', ['delete'], { deposed: 'abcd' }),
      change('read', ['read'], { mode: 'data' }),
    ]),
  );
  expect(plan.resources.map(({ name, isNew }) => `${name} ${isNew}`)).toEqual([
    'made true',
    'same false',
    'changed false',
    'replaced true',
  ]);
  expect(JSON.stringify(plan)).not.toContain('hunter2');
});

it("reads a state's modules, less deposed objects", () => {
  const resources = [resource('a', { values: {} }), resource('a', { values: {}, deposed_key: 'abcd' })];
  const inner = { address: 'module.a["x.y"].module.b[0]', resources };
  const values = { root_module: { child_modules: [{ address: 'module.a["x.y"]', child_modules: [inner] }] } };
  expect(readPlan({ format_version: '1.0', values })).toMatchObject({
    kind: 'state',
    resources: [{ moduleKey: 'a.b' }],
  });
});

it('reads the keys in an address as HCL quotes them', () => {
  expect(callSteps(String.raw`module.a["\"].module.x[\\\n\u00e9$${'$'}{"].module.b[12]`)).toEqual([
    { name: 'a', key: '"].module.x[\\\né${' },
    { name: 'b', key: 12 },
  ]);
});

it('gives each call by its key', () => {
  const module = { module_calls: { b: { source: './b' } } };
  const configuration = {
    root_module: { module_calls: { a: { source: 'x/y/aws', version_constraint: '1.0', module } } },
  };
  expect([...readPlan(planOf([], { configuration })).calls]).toEqual([
    ['a', { source: 'x/y/aws', version: '1.0' }],
    ['a.b', { source: './b' }],
  ]);
});

describe('a plan that does not say whether it is complete', () => {
  const configured = (root_module: object) => ({ configuration: { root_module } });

  it.each([
    ['a resource of the state', { prior_state: stateOf(resource('b', { values: {} })) }, true],
    ['a resource of the code', configured({ resources: [resource('b')] }), true],
    [
      "a called module's resource",
      configured({ module_calls: { m: { module: { resources: [resource('b')] } } } }),
      true,
    ],
    ['an output', configured({ outputs: { id: {} } }), true],
    ['a condition', { checks: [{ status: 'unknown' }] }, true],
    [
      'only what a count may switch off',
      configured({ resources: [resource('b', { count_expression: { references: ['var.n'] } })] }),
      false,
    ],
  ])('and lacks %s: targeted is %s', (_, more, isTargeted) => {
    expect(readPlan(planOf([change('a', ['create'])], more)).incomplete).toEqual(
      isTargeted ? ['targeted'] : [],
    );
  });
});

it('does not list the old values of what an errored plan did not reach', () => {
  const plan = readPlan(planOf([], { errored: true, prior_state: stateOf(resource('b', { values: {} })) }));
  expect(plan).toMatchObject({ incomplete: ['errored'], resources: [] });
});

it.each<[unknown, string]>([
  [{ '@level': 'info', '@message': 'hunter2' }, 'plan -out PLANFILE'],
  [[{ '@level': 'info' }], 'plan -out PLANFILE'],
  [{ version: 4, serial: 1, lineage: 'hunter2', resources: [] }, 'show -json STATEFILE'],
  [{ format_version: '1.0' }, 'finds no state'],
  [{ format_version: '2.0', resource_changes: [] }, 'Upgrade Forkless'],
  [{ format_version: '1.0', valid: true }, 'neither a plan nor a state'],
  [{ resource_changes: [] }, 'neither a plan nor a state'],
  [null, 'neither a plan nor a state'],
  ['hunter2', 'neither a plan nor a state'],
  [planOf('hunter2'), 'resource_changes is not a list'],
  [planOf(['hunter2']), 'resource_changes[0] is not an object'],
  [planOf([change('a', ['hunter2'])]), 'resource_changes[0].change.actions'],
  [
    planOf([change('a', [], { change: { actions: ['create'], after: 'hunter2' } })]),
    'change.after is not an object',
  ],
  [planOf([change('a', ['create'], { type: 7 })]), 'type is not text'],
  [planOf([change('a', ['create'], { module_address: 'hunter2' })]), "is not a module's address"],
  [planOf([change('a', ['create']), change('a', ['create'])]), 'an address twice'],
  [
    { format_version: '1.0', planned_values: { root_module: { resources: [resource('a')] } } },
    'resource_changes',
  ],
  [{ format_version: '1.0', ...stateOf(resource('a')) }, "a resource's values"],
])('refuses %j with "%s", and quotes no value', (json, words) => {
  expect(() => readPlan(json)).toThrow(PlanError);
  expect(() => readPlan(json)).toThrow(words);
  expect(() => readPlan(json)).not.toThrow('hunter2');
});
