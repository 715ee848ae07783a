import { patchPackage, resolveParams } from '@forkless/engine';
import { findBuiltInRule, providerSchemas } from '..';

const definition = findBuiltInRule('resource_set_timeouts')!;
const given = (create: string) => ({ types: ['aws_db_instance'], create });

test.each(['90m', '1h30m', '1.5h', '.5s', '300ms', '0', ''])('%j is taken as a timeout', (create) => {
  expect(resolveParams(definition, given(create)).ok).toBe(true);
});

test.each(['90 minutes', '90', '90min', '2H', '1d', '1h 30m', ' 2h', '-5m', 'h', '9999999h'])(
  '%j is refused as a timeout',
  (create) => {
    expect(resolveParams(definition, given(create))).toMatchObject({
      param: 'create',
      message: expect.stringContaining('must be a duration, such as 90m'),
    });
  },
);

test('a rule that does not check its parameter, as in an older snapshot, fails on the timeout that it writes', () => {
  const params = Object.entries(definition.params).map(([name, { format, ...param }]) => [name, param]);
  const content = Buffer.from('resource "aws_db_instance" "this" {}\n');
  const { rules } = patchPackage({
    files: new Map([['main.tf', { content, executable: false }]]),
    rules: [
      { definition: { ...definition, params: Object.fromEntries(params) }, params: given('90 minutes') },
    ],
    schemas: providerSchemas(),
  });
  expect(rules).toMatchObject([
    { outcome: 'failed', message: expect.stringContaining('timeouts.create takes a duration') },
  ]);
});
