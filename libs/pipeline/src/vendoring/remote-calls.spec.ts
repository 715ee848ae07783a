import { Refusal } from '@forkless/model';
import { registryAddressOf } from '@forkless/module-source';
import { hostedSource } from '@forkless/upstream';
import { attempt, build, call, protect, resource, rule, source } from '../fixtures/build';
import { localPolicy } from '../local-policy';
import { upstreamModules } from '../upstream-modules';

const KMS = 'forkless_modules/acme/kms/aws';
const GITHUB = 'github.com/acme/terraform-aws-kms';
const kms = { 'main.tf': resource, 'modules/key/main.tf': resource };
const withPath = { 'main.tf': 'output "here" {\n  value = path.module\n}\n' };
const nested = { 'acme/kms/aws': { '1.0.0': kms, '1.0.1': kms } };
const rootOf = (...sources: string[]) => ({
  'main.tf': sources.map((each, n) => call(`m${n}`, each)).join(''),
});
const reasonFor = async (from: string, options = {}) => {
  const { served, manifest } = await build(rootOf(from), { nested, ...options });
  expect([served['main.tf'], manifest.build.vendored]).toEqual([rootOf(from)['main.tf'], []]);
  return manifest.build.unpatched_calls[0].reason;
};

describe("a GitHub URL in the registry's naming", () => {
  test('shares one copy with a registry call, and gets the rules of that module', async () => {
    const root = rootOf(
      `git::https://${GITHUB}.git?ref=tags/1.0.1`,
      'git@github.com:Acme/terraform-aws-kms.git//modules/key?ref=v1.0.1',
      `https://${GITHUB}/archive/v1.0.1.zip//*`,
      'acme/kms/aws',
    );
    const policy = localPolicy({ rules: [protect({ modules: ['acme/kms/*'], versions: '1.0.1' })] });
    const { served, manifest } = await build(root, { nested, policy });
    expect(served['main.tf']).toBe(
      rootOf(`./${KMS}`, `./${KMS}/modules/key`, `./${KMS}`, `./${KMS}`)['main.tf'],
    );
    expect(served[`${KMS}/main.tf`]).toContain('prevent_destroy');
    expect(manifest.build.vendored).toMatchObject([
      { module: 'acme/kms/aws', version: '1.0.1', calls: { length: 4 } },
    ]);
  });

  const holding = (texts: object) => ({ nested: { 'acme/kms/aws': { '1.0.0': texts } } });
  const failing = rule('failing', 'set: { path: input, value: var.absent }');
  test.each([
    ['?ref=main', {}, /no release tag.*allow that host/],
    ['?ref=v1.0', {}, /may follow the newest 1.0.x/],
    ['?ref=v9.0.0', {}, /upstream has no acme\/kms\/aws 9.0.0/],
    ['//gone?ref=v1.0.0', {}, /no folder "gone"/],
    [
      '?ref=v1.0.0',
      { policy: { ...localPolicy({}), allowedModules: [{ module: 'acme/root/aws' }] } },
      /add it to the allowed/,
    ],
    ['?ref=v1.0.0', holding({ 'main.tf': 'not HCL {' }), /does not parse/],
    ['?ref=v1.0.0', holding(rootOf('acme/gone/aws')), /calls acme\/gone\/aws/],
    ['?ref=v1.0.0', holding(rootOf('../other')), /outside the whole package/],
    ['?ref=v1.0.0', { policy: localPolicy({ rules: [failing] }) }, /var.absent/],
  ])('at %s stays as it is, with the reason (%#)', async (rest, options, reason) => {
    expect(await reasonFor(GITHUB + rest, options)).toMatch(reason);
  });

  test('refuses where a registry call needs the same broken package', async () => {
    const root = rootOf(`${GITHUB}?ref=v1.0.0`, 'acme/kms/aws');
    await expect(attempt(root, holding({ 'main.tf': 'not HCL {' }))).rejects.toMatchObject({
      code: 'invalid_hcl',
    });
  });

  test("cannot be kept from the Baseline by a caller's rule that fails", async () => {
    const policy = { ...localPolicy({ rules: [failing, protect({ origin: 'baseline' })] }), snapshotId: 's' };
    expect((await attempt(rootOf(`${GITHUB}?ref=v1.0.0`), { nested, policy })).refusal.code).toBe(
      'rule_failed',
    );
  });

  test.each(['withdrawn', 'upstream_unavailable', 'upstream_denied'] as const)(
    'is refused as %s',
    async (code) => {
      const fail = () => Promise.reject(new Refusal(code, 'No.'));
      const modules = upstreamModules({ listVersions: fail, fetchPackage: fail });
      await expect(attempt(rootOf(`${GITHUB}?ref=v1.0.0`), { modules })).rejects.toMatchObject({ code });
    },
  );

  test('is left with the reason by a build that may be offline', async () => {
    const fail = () => Promise.reject(new Refusal('upstream_unavailable', 'It is down.'));
    const modules = upstreamModules({ listVersions: fail, fetchPackage: fail }, { mayBeOffline: true });
    const { manifest } = await build(rootOf(`${GITHUB}?ref=v1.0.0`), { modules });
    expect(manifest.build.unpatched_calls).toMatchObject([
      { reason: expect.stringContaining('It is down.') },
    ]);
  });

  test('is not taken from an upstream that ignores the namespace', async () => {
    const modules = upstreamModules({} as never, { url: 'git+https://git.example.com/{name}' });
    expect(await reasonFor(`${GITHUB}?ref=v1.0.0`, { modules })).toContain('may be another module');
  });

  test('stays in place if it uses path.module and nothing changes it, even if it is private', async () => {
    const root = rootOf(`${GITHUB}?ref=v1.0.0`);
    const { served, manifest } = await build(root, { ...holding(withPath), isPrivate: true });
    expect(served['main.tf']).toBe(root['main.tf']);
    expect(manifest.build.pinned_calls).toMatchObject([{ module: 'acme/kms/aws', version: '1.0.0' }]);
  });
});

describe('a source on an allowed host', () => {
  const onHost = (texts: Record<string, string>, more = {}) => ({
    ...more,
    modules: upstreamModules({} as never, {
      async fetchHosted(remote) {
        const found = hostedSource(remote, ['git.example.com'], []);
        const revision = remote.kind === 'git' ? `commit-of-${remote.ref}` : 'sha256:00';
        return found && { source: found, revision, fetched: source(texts) };
      },
    }),
  });
  const pathsOf = async (...sources: string[]) =>
    (await build(rootOf(...sources), onHost(kms))).manifest.build.vendored.map(({ path }) => path);

  test('gets a folder that is safe, the same at every ref, and its own', async () => {
    const [first, second, ...others] = await pathsOf(
      'git::https://git.example.com/a/b.git?ref=v1',
      'git@git.example.com:a/b?ref=v1',
      'git@git.example.com:a/b?ref=v2',
      'git::https://git.example.com/a-b?ref=v1',
      'git::https://git.example.com/a/b//c?ref=v1',
      'git::https://git.example.com/..%2F..%2F.git/CON?ref=v1',
    );
    expect(second).toBe(`${first}-2`);
    expect(new Set([first, ...others]).size).toBe(4);
    for (const path of [first, ...others])
      expect(path).toMatch(/^forkless_modules\/_sources\/[a-z0-9-]+\.[0-9a-f]{8}$/);
    expect(await pathsOf('git::https://git.example.com/a/b?ref=main')).toEqual([first]);
    expect(await pathsOf('https://git.example.com/net-1.2.0.zip//net-1.2.0')).toEqual(
      await pathsOf('https://git.example.com/net-v1.10.3.zip//net-1.10.3?sig=x'),
    );
  });

  test("gets its caller's rules, needs no entry in the allowed modules, and has no address", async () => {
    const under = async (modules: string[]) => {
      const policy = {
        ...localPolicy({ rules: [protect({ modules })] }),
        allowedModules: [{ module: 'acme/root/aws' }],
      };
      const texts = { ...kms, 'modules/unused/main.tf': 'not HCL {' };
      const { served, manifest } = await build(
        rootOf('git::https://git.example.com/a/b/c'),
        onHost(texts, { policy }),
      );
      const [copy] = manifest.build.vendored;
      expect([copy.kind, registryAddressOf(copy.module)]).toEqual(['git', undefined]);
      return served[`${copy.path}/main.tf`].includes('prevent_destroy');
    };
    expect([await under(['acme/root/*']), await under(['a/b/c'])]).toEqual([true, false]);
  });

  test('refuses the build if it is broken', async () => {
    const attempted = attempt(rootOf('git::https://git.example.com/a'), onHost({ 'main.tf': 'not HCL {' }));
    await expect(attempted).rejects.toMatchObject({ code: 'invalid_hcl' });
  });

  test.each([
    ['git::https://git.example.com/a?depth=1&ref=main', 'git::https://git.example.com/a?ref=commit-of-main'],
    ['https://git.example.com/a.zip', 'https://git.example.com/a.zip?checksum=sha256:00'],
  ])('%s is held to its pin where it stays in place', async (from, to) => {
    expect((await build(rootOf(from), onHost(withPath))).served['main.tf']).toBe(rootOf(to)['main.tf']);
  });

  test('keeps a secret out of the manifest, the paths and the report', async () => {
    const json = '{"module": {"j": {"source": "https:\\/\\/git.example.com/a.zip?v=1\\u0026token=s3cret"}}}';
    const root = {
      ...rootOf('git::https://me:s3cret@git.example.com/a', 'git@git.example.com:b?sshkey=s3cret'),
      'j.tf.json': json,
    };
    const { served, report } = await build(root, onHost(kms));
    expect(report.vendored).toHaveLength(3);
    expect(JSON.stringify([served, report])).not.toContain('s3cret');
  });

  test.each([
    ['git::https://other.example.com:8443/a', kms, 'from other.example.com:8443, an admin can allow'],
    ['git::file:///etc/a', kms, 'FORKLESS_LOCAL_UPSTREAM_DIRS'],
    ['https://git.example.com/a.tar.xz', kms, 'forkless publish'],
    ['https://git.example.com/a.zip?checksum=file:./SUMS', kms, 'checksum=sha256:HEX'],
    ['git::https://git.example.com/secrets', { 'prod.env': '' }, 'no Terraform code'],
  ])('%s is left', async (from, texts, reason) =>
    expect(await reasonFor(from, onHost(texts))).toContain(reason),
  );
});

describe('a call on this Forkless', () => {
  const serverUrl = 'http://127.0.0.1:8080';

  test.each(['acme.forkless.localhost', 'registry.forkless.localhost:8443', '127.0.0.1:8080'])(
    'at %s is vendored',
    async (host) => {
      const { served } = await build(rootOf(`${host}/acme/kms/aws`), { nested, serverUrl });
      expect(served['main.tf']).toBe(rootOf(`./${KMS}`)['main.tf']);
    },
  );

  test.each([
    ['soc2.forkless.localhost/acme/kms/aws', 'on the host soc2'],
    ['acme.forkless.localhost/acme--strict/kms/aws', 'with a ruleset'],
    [`${serverUrl}/_/acme/acme/kms/aws//modules/key?version=1.0.0`, 'in the URL form'],
    ['acme.forkless.example/acme/kms/aws', 'another registry'],
  ])('as %s is left to the client', async (from, reason) => {
    expect(await reasonFor(from, { serverUrl })).toContain(reason);
  });
});
