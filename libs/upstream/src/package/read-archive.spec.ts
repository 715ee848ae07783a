import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { gitUpstream, tempDir, writeFiles } from '@forkless/testing';
import { zipSync } from 'fflate';
import { net, open, refusal, registryAt, tarGz, texts } from '../fixtures/helpers';
import { readArchive } from './read-archive';
import { readFolder } from './read-folder';

const MB = 1024 * 1024;
const link = (path: string, linkpath: string) => ({ path, linkpath, type: 'SymbolicLink' as const });
const main = { path: './main.tf', body: 'main' };
const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

test('links become files, and those that lead nowhere or in a circle are left out', async () => {
  const { files } = await readArchive(
    tarGz([
      main,
      { path: 'a/hard.tf', type: 'Link', linkpath: 'main.tf' },
      link('chain.tf', 'a/up/a/hard.tf'),
      link('a/up', '..'),
      link('gone', 'nothing'),
      link('ring', 'ring'),
      { path: '.git/config' },
      { path: 'pipe', type: 'FIFO' },
    ]),
  );
  expect(texts(files)).toEqual({ 'main.tf': 'main', 'a/hard.tf': 'main', 'chain.tf': 'main' });
});

test.each([
  ['a path that climbs out', [{ path: 'a/../../x' }], 'outside'],
  ['an absolute path', [{ path: '/x' }], 'outside'],
  ['a path that climbs out on Windows', [{ path: '..\\x' }], 'outside'],
  ['a symlink that climbs out', [link('a/x', '../../x')], 'outside'],
  ['a symlink that climbs out through another', [link('a/up', '..'), link('x', 'a/up/../x')], 'outside'],
  ['an absolute symlink', [link('x', '/x')], 'outside'],
  ['a hard link that climbs out', [{ path: 'x', type: 'Link' as const, linkpath: '../x' }], 'outside'],
  ['a file below a symlink', [link('a', 'b'), { path: 'a/x' }], 'below a symlink'],
])('%s is refused', async (_, entries, text) => {
  await expect(readArchive(tarGz([main, ...entries]))).rejects.toMatchObject(
    refusal('invalid_package', text),
  );
});

test.each([
  ['text', Buffer.from('<html>')],
  ['half a .tar.gz', tarGz([main]).subarray(0, 60)],
  ['a tar that ends inside a file', tarGz([{ path: 'x', size: 100_000 }])],
  ['gzipped text', gzipSync('hello'.repeat(500))],
  ['an archive gzipped twice', gzipSync(tarGz([main]))],
  ['an empty archive', tarGz([])],
  ['a zip that climbs out', Buffer.from(zipSync({ '../x': new Uint8Array(1) }))],
])('%s is no package', async (_, bytes) => {
  await expect(readArchive(bytes)).rejects.toMatchObject(refusal('invalid_package'));
});

describe('the limit', () => {
  const big = Buffer.alloc(15 * MB);
  const doubling = times(20, (n) => [
    link(`d${n}/a`, `../d${n + 1}`),
    link(`d${n}/b`, `../d${n + 1}`),
  ]).flat();

  test.each([
    ['16 MB for one file', () => [{ path: 'x', size: 4000 * MB }]],
    ['32 MB unpacked', () => times(3, (n) => ({ path: `f${n}`, body: big }))],
    ['32 MB unpacked', () => [{ path: 'f', body: big }, ...times(2, (n) => link(`l${n}`, 'f'))]],
    ['10,000 files', () => times(10_001, (n) => ({ path: `f${n}` }))],
    ['10,000 files', () => doubling],
    ['32 nested folders', () => [{ path: `${'a/'.repeat(33)}x` }]],
  ])('of %s holds for a .tar.gz', async (text, entries) => {
    await expect(readArchive(tarGz(entries()))).rejects.toMatchObject(refusal('limit_exceeded', text));
  });

  test('for one file holds for a zip and for git', async () => {
    const files = { x: new Uint8Array(17 * MB) };
    const tooBig = refusal('limit_exceeded', 'The file "x" is over the limit of 16 MB');
    await expect(readArchive(Buffer.from(zipSync(files, { level: 0 })))).rejects.toMatchObject(tooBig);
    const { url } = gitUpstream({ 'acme/net/aws': { '1.0.0': files } });
    await expect(open(url).fetchPackage(net, '1.0.0')).rejects.toMatchObject(tooBig);
  });

  test.each(['/a.tgz', 'git::/a'])(
    'on packed size ends a download from %s that gives no length',
    async (location) => {
      const registry = await registryAt(location, (_, response) => {
        const more = () => response.write(Buffer.alloc(MB));
        response.on('drain', more);
        more();
      });
      await expect(open(registry.url).fetchPackage(net, '1.0.0')).rejects.toMatchObject(
        refusal('limit_exceeded', '32 MB packed'),
      );
    },
  );
});

test('a folder is read without what git and the clients keep there', async () => {
  const dir = writeFiles(tempDir(), {
    'main.tf': 'main',
    '.terraform/x': '',
    '.git/HEAD': '',
    'terraform.tfstate': '{}',
  });
  symlinkSync('main.tf', join(dir, 'link.tf'));
  expect(texts(readFolder(dir).files)).toEqual({ 'link.tf': 'main', 'main.tf': 'main' });
});
