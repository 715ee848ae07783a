import { ruleDefinitionSchema } from '@forkless/engine';
import { attempt, call, protect } from './fixtures/build';
import { localPolicy } from './local-policy';

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, i) => make(i));
const resources = (count: number) =>
  times(count, (i) => `resource "terraform_data" "r${i}" {\n  input = "x"\n}\n`).join('');
const set = (path: string, value: string) => ({ set: { path, value } });
const text = (length: number, letter = 'x') => `"${letter.repeat(length)}"`;

function under(edits: object[], params = {}) {
  const matched = edits.map((edit) => ({ match: { resource: 'terraform_data' }, ...edit }));
  const definition = ruleDefinitionSchema.parse({ id: 'grows', title: 'Grows', params, edits: matched });
  return localPolicy({ rules: [{ definition }, protect()] });
}

test('a rule that doubles a value stops at the first limit, and fails alone', async () => {
  const edits = times(40, (i) => set('input', `[{{ arg.input }}, {{ arg.input }}, ${text(500)}, ${i}]`));
  const { refusal, report } = await attempt({ 'main.tf': resources(2) }, { policy: under(edits) });
  expect(refusal.message).toMatch(
    /r0 in main.tf: the placeholders expand past the limit of 256 KB. Use shorter values.$/,
  );
  expect(report.outcomes.protect.outcome).toBe('enforced');
});

test.each([
  ['many blocks', [set('input', text(15_000))]],
  ['one value again and again', times(20, (i) => set('input', text(100, String(i))))],
])('rules that write %s are stopped at the limit, and the report stays small', async (_, edits) => {
  const { refusal, report } = await attempt({ 'main.tf': resources(200) }, { policy: under(edits) });
  expect(refusal?.message).toContain('write more than the limit of 2 MB in one build');
  expect(JSON.stringify(report).length).toBeLessThan(2.5 * 2 ** 20);
});

test('edits of a block that has grown far use up the work of a build', async () => {
  const edits = [
    ...times(12, (i) => set(`a${i}`, text(15_000))),
    ...times(30, (i) => set('input', String(i))),
  ];
  const { refusal } = await attempt({ 'main.tf': resources(1) }, { policy: under(edits) });
  expect(refusal?.message).toContain('limit on the work of one build');
});

test('nested modules share that limit', async () => {
  const policy = under([set('input', text(15_000))]);
  const nested = { 'acme/kms/aws': { '1.0.0': { 'main.tf': resources(80) } } };
  const { refusal } = await attempt(
    { 'main.tf': resources(80) + call('kms', 'acme/kms/aws') },
    { policy, nested },
  );
  expect(refusal?.message).toMatch(/In acme\/kms\/aws 1.0.0: .*limit of 2 MB/);
});

const long = { p: { type: 'list(string)', default: times(100, (i) => String(i).padEnd(4000, 'x')) } };

test('the items of a list share the limit of one field', async () => {
  const policy = under([{ list_add: { path: 'triggers_replace', values: ['{{ params.p }}'] } }], long);
  expect((await attempt({ 'main.tf': resources(1) }, { policy })).refusal?.message).toContain(
    'limit of 256 KB',
  );
});

test('long parameters are not repeated in the manifests of any number of directories', async () => {
  const texts = Object.fromEntries(times(90, (i) => [`modules/m${i}/main.tf`, '']));
  const built = attempt(texts, { policy: under([set('input', '1')], long) });
  await expect(built.then(({ ok }) => ok)).rejects.toMatchObject({
    code: 'limit_exceeded',
    message: expect.stringContaining('limit of 32 MB'),
  });
});
