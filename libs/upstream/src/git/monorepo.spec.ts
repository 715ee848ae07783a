import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { parseAddress } from '@forkless/model';
import { fakeRegistry, gitUpstream } from '@forkless/testing';
import { checkUpstreamUrl } from '../check-upstream-url';
import { closed, net, open, refusal, texts } from '../fixtures/helpers';
import { openTenantUpstream } from '../open-upstream';
import { tryUpstream } from '../try-upstream';

const ALL = 'acme/all/git';
const at = (name: string) => parseAddress(`acme/${name}/aws`);
const release = (text: string, ...names: string[]) =>
  Object.fromEntries(names.map((name) => [`modules/${name}/main.tf`, `# ${name} ${text}`]));
const tags = {
  'v1.0.0': release('one', 'vpc', 'retired'),
  'v2.0.0': release('two', 'vpc', 'Queue'),
  'vpc/v1.1.0': release('slash', 'vpc', 'vpc-endpoints'),
  'vpc-v1.2.0': release('dash', 'vpc'),
  'vpc@1.3.0': release('at', 'vpc'),
  'modules/vpc/1.4.0': release('path', 'vpc'),
  'vpc-endpoints/v9.0.0': release('other', 'vpc', 'vpc-endpoints'),
  'vpc-endpoints-v9.0.0': release('other', 'vpc', 'vpc-endpoints'),
  'Queue/v3.0.0': release('capital', 'Queue'),
};

describe.each([
  ['on disk', async () => `git+file://${gitUpstream({ [ALL]: tags }).dir}/${ALL}`],
  ['over http', async () => `git+${(await fakeRegistry({ [ALL]: tags })).url}/git/${ALL}`],
])('a monorepo %s', (_, start) => {
  let repository: string;
  const upstream = (query = '') => open(`${repository}//modules/{name}${query}`);
  const perModule = () => upstream('?ref={name}/v{version}');
  beforeAll(async () => void (repository = await start()));

  test.each([
    ['{name}/v{version}', '1.1.0', 'slash'],
    ['{name}-v{version}', '1.2.0', 'dash'],
    ['{name}@{version}', '1.3.0', 'at'],
    ['modules/{name}/{version}', '1.4.0', 'path'],
  ])('gives the folder at tags such as %s', async (pattern, version, text) => {
    const modules = upstream(`?ref=${pattern}`);
    expect((await modules.listVersions(at('vpc'))).versions).toEqual([version]);
    expect(texts((await modules.fetchPackage(at('vpc'), version)).files)).toEqual({
      'main.tf': `# vpc ${text}`,
    });
  });

  test('gives the whole tag where the template has no folder', async () => {
    const { files } = await open(`${repository}?ref={name}@{version}`).fetchPackage(at('vpc'), '1.3.0');
    expect([...files.keys()]).toEqual(['modules/vpc/main.tf']);
  });

  test('has no module without a tag, or without a folder', async () => {
    await expect(perModule().listVersions(at('vp'))).rejects.toMatchObject(
      refusal('unknown_module', 'no tag such as "vp/v1.0.0"'),
    );
    await expect(upstream().listVersions(at('vp'))).rejects.toMatchObject(
      refusal('unknown_module', 'no folder "modules/vp" at any release'),
    );
  });

  test("with the repository's tags, keeps a module that was removed, and names a release that lacks it", async () => {
    expect((await upstream().listVersions(at('retired'))).versions).toEqual(['2.0.0', '1.0.0']);
    expect((await upstream().fetchPackage(at('retired'), '1.0.0')).files.size).toBe(1);
    await expect(upstream().fetchPackage(at('retired'), '2.0.0')).rejects.toMatchObject(
      refusal(
        'invalid_package',
        'not part of release 2.0.0: the tag "v2.0.0" has no folder "modules/retired"',
      ),
    );
  });

  test('minds no letter case in an address', async () => {
    const mainOf = async (modules, name: string) => {
      const { address, versions } = await modules.listVersions(at(name));
      return texts((await modules.fetchPackage(address, versions[0])).files)['main.tf'];
    };
    expect(await mainOf(perModule(), 'VPC')).toBe('# vpc slash');
    expect(await mainOf(perModule(), 'queue')).toBe('# Queue capital');
    expect(await mainOf(upstream(), 'QUEUE')).toBe('# Queue two');
  });

  test('that is not at its URL fails its trial, though no module is named', async () => {
    const missing = open(`${repository}typo//{name}?ref=v{version}`);
    expect(await tryUpstream(missing, { kind: 'invented', address: net })).toEqual({
      ok: false,
      message: expect.stringContaining('no git repository at its URL'),
    });
  });
});

test('a doubled slash in a path still leads to a repository for each module', async () => {
  const modules = { 'acme/net/aws': { '1.0.0': { 'main.tf': '# net' } } };
  for (const url of [
    gitUpstream(modules).url.replace('/{name}', '//{name}'),
    gitUpstream(modules).url.replace('/{', '//{'),
  ]) {
    expect(texts((await open(url).fetchPackage(net, '1.0.0')).files)).toEqual({ 'main.tf': '# net' });
    await expect(open(url).listVersions(at('no'))).rejects.toMatchObject(refusal('unknown_module'));
  }
});

test("an organization's monorepo on disk must be in a listed folder", async () => {
  const dir = join(gitUpstream({ [ALL]: tags }).dir, ALL);
  const url = `git+file://${dir}//modules/{name}`;
  const list = (settings) => openTenantUpstream(url, undefined, settings).listVersions(at('vpc'));
  expect(() => checkUpstreamUrl(url, closed)).toThrow('FORKLESS_LOCAL_UPSTREAM_DIRS');
  await expect(list(closed)).rejects.toMatchObject(refusal('blocked_address'));
  expect((await list({ ...closed, localUpstreamDirs: [dir] })).versions).toHaveLength(2);
});

test.each([
  ['git+https://h.io/all//{name}?ref=main', '{version} once'],
  ['git+https://me:s3cret@h.io/all//{name}', 'goes in the credential'],
  ['git+ssh://git@h.io/all//{name}', 'https URL'],
  ['git+https://{name}.h.io/all', 'host cannot hold'],
  ['git::https://h.io/all//{name}', 'put git+ before'],
])('%s is refused with its cause and an example', (url, cause) => {
  expect(() => checkUpstreamUrl(url, closed)).toThrow(cause);
  expect(() => checkUpstreamUrl(url, closed)).toThrow('git+https://git.example.com/');
});

describe('short tags', () => {
  const file = (text: string) => ({ 'main.tf': text });
  const modules = {
    'acme/net/aws': {
      'v0.9': file('short'),
      'v1.0': file('floats'),
      'v1.0.0': file('full'),
      v2: file('latest'),
      'v2.4': file('latest'),
      'v2.4.2': file('latest'),
      'v2.5': file('first'),
      'v2.5.1': file('patch'),
    },
  };

  test.each(['url', 'gitUrl'] as const)('are served from a %s, and a full tag wins', async (kind) => {
    const upstream = open((await fakeRegistry(modules))[kind]);
    const mainOf = async (version: string) =>
      texts((await upstream.fetchPackage(net, version)).files)['main.tf'];
    expect([await mainOf('0.9.0'), await mainOf('1.0.0')]).toEqual(['short', 'full']);
    // A registry's list does not tell that v2.4 floats.
    const unknowable = kind === 'url' ? ['2.4.0'] : [];
    const expected = ['2.5.1', '2.5.0', '2.4.2', ...unknowable, '1.0.0', '0.9.0'];
    expect((await upstream.listVersions(net)).versions).toEqual(expected);
  });

  test('an annotated one that floats is known by its commit', async () => {
    const { url, dir } = gitUpstream({ 'acme/net/aws': { 'v2.4.2': file('latest') } });
    const tagger = ['-c', 'user.name=T', '-c', 'user.email=t@example.com', '-c', 'tag.gpgSign=false'];
    execFileSync('git', ['-C', join(dir, 'acme/net/aws'), ...tagger, 'tag', '-m', 'x', 'v2.4', 'v2.4.2']);
    expect((await open(url).listVersions(net)).versions).toEqual(['2.4.2']);
  });
});
