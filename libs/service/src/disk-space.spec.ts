import { tmpdir } from 'node:os';
import { loadSettings } from '@forkless/settings';
import { DiskSpace, isOutOfSpace } from './disk-space';

it('logs once that the disk is full, and once that it has room again', async () => {
  const settings = loadSettings({ FORKLESS_DATA_DIR: tmpdir(), FORKLESS_MIN_FREE_DISK_MB: '1000000000' });
  const logged = [];
  const log = (_facts, message) => logged.push(message);
  const disk = new DiskSpace(settings, { error: log, info: log } as never, { diskFullAt: Date.now() });
  const full = expect.stringContaining("The disk of Forkless's data folder is full");
  expect([await disk.shortage(), await disk.shortage()]).toEqual([full, full]);
  settings.minFreeDiskMb = 1;
  expect(await disk.shortage()).toBeUndefined();
  expect(logged).toEqual([full, 'The disk has room again']);
});

it('ignores the disk of a data folder that holds neither the store nor the database', async () => {
  const settings = loadSettings({
    FORKLESS_DATA_DIR: tmpdir(),
    FORKLESS_MIN_FREE_DISK_MB: '1000000000',
    FORKLESS_S3_BUCKET: 'archives',
    DATABASE_URL: 'postgresql://127.0.0.1:9/forkless',
  });
  expect(await new DiskSpace(settings, {} as never, { diskFullAt: 0 }).shortage()).toBeUndefined();
});

it.each([
  ['fatal: write error: No space left on device\nfatal: fetch-pack: invalid index-pack output\n', true],
  ['error: copy-fd: write returned: Disk quota exceeded\n', true],
  ['remote: fatal: write error: No space left on device\n', false],
  ['fatal: repository not found\n', false],
])("tells from git's %j whether our own disk is full", (words, expected) => {
  expect(isOutOfSpace(new Error('The upstream is unavailable', { cause: new Error(words) }))).toBe(expected);
});
