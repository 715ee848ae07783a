import { MANIFEST_FILE } from '@forkless/model';
import { attempt, build, call, protect, resource } from '../fixtures/build';
import { localPolicy } from '../local-policy';

describe("a nested source's secret", () => {
  const calls =
    call('archive', 'https://example.com/a.zip?token=s3cret') +
    call('git', 'git::ssh://git@example.com/a?ref=v1&sshkey=s3cret');
  const root = { 'main.tf': calls, 'modules/a/main.tf': calls };

  test('stays in the code, and reaches no manifest or report', async () => {
    const { served, manifest, report } = await build(root);
    expect(served['main.tf']).toBe(calls);
    expect(manifest.build.unpatched_calls.slice(0, 2).map(({ source }) => source)).toEqual([
      'https://example.com/a.zip?token=REDACTED',
      'git::ssh://git@example.com/a?ref=v1&sshkey=REDACTED',
    ]);
    expect(served[`modules/a/${MANIFEST_FILE}`] + JSON.stringify(report)).not.toContain('s3cret');
  });

  test('reaches no refusal', async () => {
    const { refusal } = await attempt(root, { policy: { ...localPolicy({}), refuseUnpatchedCalls: true } });
    expect(refusal.message).toContain('a.zip?token=REDACTED');
  });

  test('reaches no manifest when a rule writes it', async () => {
    const set = { path: 'source', value: '"https://mirror.example.com/a.zip?token=s3cret"' };
    const definition = { ...protect().definition, edits: [{ match: { module: 'archive' }, set }] };
    const { served } = await build(root, { policy: localPolicy({ rules: [{ definition }] }) });
    expect(served['main.tf']).toContain(set.value);
    expect(served[MANIFEST_FILE]).not.toContain('s3cret');
  });
});

test('a call that names port 443 of a public registry is vendored', async () => {
  const { served } = await build(
    { 'main.tf': call('kms', 'registry.terraform.io:443/acme/kms/aws', '1.0.0') },
    { nested: { 'acme/kms/aws': { '1.0.0': { 'main.tf': resource } } } },
  );
  expect(served['main.tf']).toBe(call('kms', './forkless_modules/acme/kms/aws'));
});

test.each([
  ['>= 1', ['< 2'], '1.5.0'],
  [undefined, ['< 2'], '1.5.0'],
  ['< 3', ['1.0.0', '~> 2.0', '>= 3'], '2.0.0'],
  ['>= 1', ['< 2', undefined], '3.0.0'],
])('a nested range %j, with %j allowed, gets %s', async (constraint, ranges, version) => {
  const releases = ['1.0.0', '1.5.0', '2.0.0', '3.0.0'].map((each) => [each, { 'main.tf': resource }]);
  const allowedModules = [
    { module: 'acme/root/aws' },
    ...ranges.map((versions) => ({ module: 'acme/k*', versions })),
  ];
  const { manifest } = await build(
    { 'main.tf': call('kms', 'acme/kms/aws', constraint) },
    {
      nested: { 'acme/kms/aws': Object.fromEntries(releases) },
      policy: { ...localPolicy({}), allowedModules },
    },
  );
  expect(manifest.build.vendored).toMatchObject([{ version }]);
});
