import { parseRuleFile } from '@forkless/catalog';
import { attempt } from '../fixtures/build';
import { localPolicy } from '../local-policy';

const calling = (more = '') => ({
  'main.tf': `module "logs" {\n  source  = "acme/logs/aws"\n  version = "2.0.0"\n  name    = "a"\n${more}}\n`,
});
const name = 'variable "name" {}\n';
const nested = {
  'acme/logs/aws': {
    '1.0.0': { 'main.tf': name },
    '2.0.0': { 'main.tf': `${name}variable "days" {\n  default = 1\n}\n` },
  },
};
const ofCall = (edit) => ({ match: { module: 'logs' }, ...edit });
const older = ofCall({ set: { path: 'version', value: '"1.0.0"' } });

async function refusalOf(root, edit) {
  const definition = parseRuleFile(JSON.stringify({ id: 'ours', title: 'T', edits: [edit] }));
  const result = await attempt(root, { nested, policy: localPolicy({ rules: [{ definition }] }) });
  return result.refusal?.message;
}

it.each([
  ['pins a version without an input', calling('  days = 2\n'), older, '1.0.0, which does not take "days"'],
  ['passes an unknown input', calling(), ofCall({ set: { path: 'x', value: '1' } }), 'does not take "x"'],
  ['drops a required input', calling(), ofCall({ remove: { path: 'name' } }), 'requires "name"'],
  [
    'makes an input required',
    calling(),
    { match: { variable: 'days' }, remove: { path: 'default' } },
    'requires "days"',
  ],
])('refuses a rule that %s of a nested module', async (_, root, edit, why) => {
  expect(await refusalOf(root, edit)).toMatch(
    new RegExp(`call "logs" in main.tf .*${why}. Change the rule ours`),
  );
});

it.each([
  ['still fits', calling(), older],
  ['the upstream had broken', calling('  x = 1\n'), ofCall({ set: { path: 'days', value: '3' } })],
])('serves a changed call that %s', async (_, root, edit) => {
  expect(await refusalOf(root, edit)).toBeUndefined();
});
