import fc from 'fast-check';
import { isPublicRegistry } from './module-source';
import { parseRemoteSource, parseSource, registryAddressOf } from './parse-source';

const address = { namespace: 'acme', name: 'net', provider: 'aws' };

test.each([
  ['./', './'],
  ['./a/b/c', './a/b/c'],
  ['../a/b', '../a/b'],
  ['.\\a\\b', './a/b'],
  ['..\\a', '../a'],
  ['./a//b?c', './a//b?c'],
])('%s is a local source', (text, path) => {
  expect(parseSource(text)).toEqual({ kind: 'local', text, path });
  expect(registryAddressOf(text)).toBeUndefined();
});

test.each([
  ['acme/net/aws', null, '.', true],
  ['acme/net/aws//', null, '.', true],
  ['acme/net/aws//modules/vpc/', null, 'modules/vpc', true],
  ['acme/net/aws//modules//vpc', null, 'modules/vpc', true],
  ['Registry.Terraform.io/acme/net/aws//./x', 'registry.terraform.io', 'x', true],
  ['registry.opentofu.org/acme/net/aws', 'registry.opentofu.org', '.', true],
  ['registry.terraform.io:443/acme/net/aws', 'registry.terraform.io', '.', true],
  ['example.com:8443/acme/net/aws', 'example.com:8443', '.', false],
  ['gitlab.com/acme/net/aws', 'gitlab.com', '.', false],
])('%s is a registry source', (text, host, subdir, isPublic) => {
  expect(parseSource(text)).toEqual({ kind: 'registry', text, host, address, subdir });
  expect(isPublicRegistry(host)).toBe(isPublic);
  expect(registryAddressOf(text)).toEqual(address);
});

test.each([
  ['git::https://h.io/a/b', 'git', 'https://h.io/a/b', '.', ''],
  ['git::https://me:pw@h.io/a.git//b/c?ref=v1', 'git', 'https://me:pw@h.io/a.git', 'b/c', 'ref=v1'],
  ['git::ssh://git@h.io:22/a?ref=x//y', 'git', 'ssh://git@h.io:22/a', '.', 'ref=x//y'],
  ['git::file:///srv/a//b', 'git', 'file:///srv/a', 'b', ''],
  ['git::./a', 'git', './a', '.', ''],
  ['git@h.io:a/b/c', null, 'git@h.io:a/b/c', '.', ''],
  ['git@h.io:a.git//b', null, 'git@h.io:a.git', 'b', ''],
  ['github.com/a/b', null, 'github.com/a/b', '.', ''],
  ['github.com/a/b/c', null, 'github.com/a/b/c', '.', ''],
  ['Bitbucket.org/a/b/c', null, 'Bitbucket.org/a/b/c', '.', ''],
  ['https://h.io/a.tgz//*?sig=a%2Fb?c', null, 'https://h.io/a.tgz', '*', 'sig=a%2Fb?c'],
  ['https://[::1]/a.zip', null, 'https://[::1]/a.zip', '.', ''],
  ['s3::https://h.io/a.zip', 's3', 'https://h.io/a.zip', '.', ''],
  ['a/b/c//d?ref=1', null, 'a/b/c', 'd', 'ref=1'],
  ['localhost/a/b/c', null, 'localhost/a/b/c', '.', ''],
  ['-a/b/c', null, '-a/b/c', '.', ''],
  ['/opt/a/b', null, '/opt/a/b', '.', ''],
  ['..', null, '..', '.', ''],
  ['', null, '', '.', ''],
])('%j is a remote source', (text, getter, location, subdir, query) => {
  expect(parseSource(text)).toEqual({ kind: 'remote', text, getter, location, subdir, query });
  expect(registryAddressOf(text)).toBeUndefined();
});

test.each(['./a.zip', 'gitlab.com/acme/net/aws'])(
  '%s can be read as remote where only that is allowed',
  (text) => {
    expect(parseRemoteSource(text)).toMatchObject({ kind: 'remote', location: text });
  },
);

describe('a source that is put together from parts gives them back', () => {
  const runs = { seed: 11, numRuns: 500 };
  const word = fc.stringMatching(/^[a-zA-Z0-9]{1,8}$/);
  const path = fc.array(word, { minLength: 1, maxLength: 4 }).map((steps) => steps.join('/'));
  const after = (mark: string, part: string | null) => (part === null ? '' : mark + part);

  test('registry', () => {
    const host = fc.option(word.map((label) => `${label}.example`));
    const anyAddress = fc.record({ namespace: word, name: word, provider: word });
    const property = fc.property(host, anyAddress, fc.option(path), (host, address, subdir) => {
      const steps = [host ?? [], address.namespace, address.name, address.provider].flat();
      const text = steps.join('/') + after('//', subdir);
      const parts = { host: host?.toLowerCase() ?? null, address, subdir: subdir ?? '.' };
      expect(parseSource(text)).toEqual({ kind: 'registry', text, ...parts });
    });
    fc.assert(property, runs);
  });

  test('remote', () => {
    const getter = fc.constantFrom(null, 'git', 'hg', 's3');
    const start = fc.constantFrom(
      'https://h.io/',
      'ssh://me:pw@h.io:22/',
      'git@h.io:',
      'github.com/',
      'file:///',
    );
    const location = fc.tuple(start, path).map((parts) => parts.join(''));
    const query = fc.option(fc.string());
    const property = fc.property(
      getter,
      location,
      fc.option(path),
      query,
      (getter, location, subdir, query) => {
        const text = (getter ? `${getter}::` : '') + location + after('//', subdir) + after('?', query);
        const parts = { getter, location, subdir: subdir ?? '.', query: query ?? '' };
        expect(parseSource(text)).toEqual({ kind: 'remote', text, ...parts });
      },
    );
    fc.assert(property, runs);
  });
});
