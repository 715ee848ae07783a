import { constants, gzipSync } from 'node:zlib';
import type { PackageFiles } from '@forkless/engine';
import { Header } from 'tar/header';
import { Pax } from 'tar/pax';
import { sortedFiles } from './digest';

const BLOCK = 512;
const GZIP_OS_FIELD = 9;
const UNIX = 3;
// Not zero, since modules zip their own files and a zip cannot hold a date before 1980.
const MTIME = new Date('2000-01-01T00:00:00Z');

/** A .tar.gz that depends on nothing but the files: no clock, owner, order or platform reaches it. */
export function packArchive(files: PackageFiles): Buffer {
  const parts: Uint8Array[] = [];
  for (const [path, { content, executable }] of sortedFiles(files)) {
    const block = Buffer.alloc(BLOCK);
    const mode = executable ? 0o755 : 0o644;
    const header = new Header({
      path,
      mode,
      size: content.length,
      type: 'File',
      mtime: MTIME,
      uid: 0,
      gid: 0,
    });
    const needsPax = header.encode(block);
    if (needsPax) parts.push(new Pax({ path, mtime: MTIME }).encode());
    parts.push(block, content, Buffer.alloc(-content.length & (BLOCK - 1)));
  }
  parts.push(Buffer.alloc(2 * BLOCK));
  const archive = gzipSync(Buffer.concat(parts), { level: constants.Z_BEST_SPEED, chunkSize: 256 * 1024 });
  archive[GZIP_OS_FIELD] = UNIX;
  return archive;
}
