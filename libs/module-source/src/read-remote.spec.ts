import { parseRemoteSource } from './parse-source';
import { readRemote } from './read-remote';

const read = (text: string) => readRemote(parseRemoteSource(text));

test.each([
  'github.com/Acme/net',
  'github.com/acme/net.git/',
  'www.GitHub.com/acme/net',
  'git::github.com/acme/net',
  'git@github.com:acme/net.git',
  'git::git@github.com:/acme/net',
  'git::https://me:pw@WWW.github.com:443/acme/NET.git/',
  'git::http://github.com/acme/net/.git',
  'git::ssh://git@GitHub.com/acme/net.git',
  'git::ssh://git@ssh.github.com:443/acme/net.git',
  'git://github.com/acme/net',
])('%s is the one repository', (text) => {
  expect(read(text)).toMatchObject({
    kind: 'git',
    repository: { host: 'github.com', id: 'github.com/acme/net' },
    subdir: '.',
    ref: null,
  });
});

test.each([
  ['github.com/a/b/c/d?ref=v1', 'https://github.com/a/b.git', 'c/d', 'v1'],
  ['github.com/a/b/c//d/?depth=1&ref=refs/tags/v1', 'https://github.com/a/b.git', 'c/d', 'v1'],
  ['git::https://github.com/a/b/c?ref=tags/v1', 'https://github.com/a/b/c', '.', 'v1'],
  ['bitbucket.org/a/b/c', 'https://bitbucket.org/a/b/c.git', '.', null],
  ['git@h.io:a/b.git//c/./x/../d?ref=c%2Fv1%2Bx&sshkey=k', 'ssh://git@h.io/a/b.git', 'c/d', 'c/v1+x'],
  ['git::file:///srv/a//b?ref=refs/heads/v1', 'file:///srv/a', 'b', 'refs/heads/v1'],
  ['git::/srv/a//?ref=', 'file:///srv/a', '.', null],
  ['git::https://h.io/a.zip', 'https://h.io/a.zip', '.', null],
])('%s is cloned', (text, url, subdir, ref) => {
  expect(read(text)).toMatchObject({ kind: 'git', url, subdir, ref });
});

test('another http port is another server', () => {
  expect(read('git::https://h.io:8443/a')).toMatchObject({ repository: { id: 'h.io:8443/a' } });
});

test.each([
  ['https://h.io/a.tar.gz//*/b', { url: 'https://h.io/a.tar.gz', format: 'tar.gz', subdir: '*/b' }],
  [
    'https://h.io/a?sig=a%20b~&archive=zip&checksum=sha256:00',
    { url: 'https://h.io/a?sig=a%20b~', format: 'zip', checksum: 'sha256:00' },
  ],
  ['https::http://h.io/a.tgz', { format: 'tgz', checksum: null }],
])('%s is an archive', (text, expected) => {
  expect(read(text)).toMatchObject({ kind: 'archive', ...expected });
});

test.each([
  'https://github.com/a/b?ref=v1',
  'https://h.io/a.zip?archive=false',
  'ssh://git@h.io/a',
  'me@h.io:a/b',
  'github.com/a',
  'github.com/a/b//../c',
  's3::https://h.io/a.zip',
  'hg::https://h.io/a',
  'git::ext::false',
  'git::./a',
  '/srv/a.zip',
  '',
])('%j is neither', (text) => expect(read(text)).toEqual({ kind: 'other' }));
