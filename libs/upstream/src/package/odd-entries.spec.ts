import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { tempDir } from '@forkless/testing';
import { zipSync } from 'fflate';
import { net, open, refusal, tarGz, texts } from '../fixtures/helpers';
import { readArchive } from './read-archive';
import { readFolder } from './read-folder';

const latin1 = (text: string) => Buffer.from(text, 'latin1');
const YEAR_33658 = 1e12;

/** Names in Latin-1. */
function folderWith(names: string[]): string {
  const dir = tempDir();
  for (const name of names) {
    mkdirSync(latin1(dirname(join(dir, name))), { recursive: true });
    writeFileSync(latin1(join(dir, name)), name);
  }
  return dir;
}

function fromGit(names: string[], seconds = 1e9) {
  const root = tempDir();
  const repository = join(root, net.name);
  const files = names.map((name) => `M 644 inline ${name}\ndata 1\nx\n`).join('');
  const input = latin1(
    `commit refs/tags/1.0.0\ncommitter A <a@example.com> ${seconds} +0000\ndata 0\n${files}`,
  );
  execFileSync('git', ['init', '--quiet', '--bare', repository]);
  execFileSync('git', ['--git-dir', repository, 'fast-import', '--quiet'], { input });
  return open(`git+${pathToFileURL(root).href}/{name}`).fetchPackage(net, '1.0.0');
}

describe('names that are not UTF-8', () => {
  const clash = refusal('invalid_package', 'differ only in bytes that are not UTF-8');

  test.each([
    ['files', ['caf\xe9.tf', 'caf\xe8.tf']],
    ['folders', ['caf\xe9/a.tf', 'caf\xe8/b.tf']],
    ['files, one with U+FFFD in its name,', ['caf\xe9.tf', 'caf\xef\xbf\xbd.tf']],
  ])('refuse a commit in which two %s would become one', async (_, names) => {
    await expect(fromGit(names)).rejects.toMatchObject(clash);
  });

  test('refuse a tar in which two files would become one', async () => {
    const path = 'caf\uFFFD.tf';
    await expect(readArchive(tarGz([{ path }, { path }]))).rejects.toMatchObject(clash);
  });

  test('refuse no commit in which every file stays apart', async () => {
    const { files } = await fromGit(['caf\xe9/a.md', 'caf\xe9/b.md']);
    expect([...files.keys()]).toEqual(['caf\uFFFD/a.md', 'caf\uFFFD/b.md']);
  });

  // macOS cannot store such a name.
  (process.platform === 'darwin' ? test.skip : test)('refuse a folder, naming the file', async () => {
    await expect(async () => readFolder(folderWith(['caf\xe9.tf']))).rejects.toMatchObject(
      refusal('invalid_package', 'the name of "caf\uFFFD.tf" is not UTF-8'),
    );
  });
});

test('a name in UTF-8 is kept, though the zip does not flag it', async () => {
  const zip = Buffer.from(zipSync({ 'cafXX.tf': Buffer.from('x') })).toString('latin1');
  const { files } = await readArchive(latin1(zip.replaceAll('XX', '\xc3\xa9')));
  expect(texts(files)).toEqual({ 'café.tf': 'x' });
});

describe('a date past the year 9999', () => {
  test("does not count towards a tar's date", async () => {
    const archive = tarGz([{ path: 'a.tf', mtime: new Date(YEAR_33658 * 1000) }, { path: 'b.tf' }]);
    expect((await readArchive(archive)).date).toBe('2001-09-09T01:46:40.000Z');
  });

  test.each([YEAR_33658, 1e15])('of a commit, %d, counts as none', async (seconds) => {
    expect((await fromGit(['main.tf'], seconds)).date).toBe('1970-01-01T00:00:00.000Z');
  });
});
