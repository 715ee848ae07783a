import { isUtf8 } from 'node:buffer';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { Refusal } from '@forkless/model';
import { Parser } from 'tar/parse';
import type { ReadEntry } from 'tar/read-entry';
import yauzl from 'yauzl';
import { invalidPackage } from '../refusals';
import type { SourcePackage } from '../upstream';
import { overLimit, packageLimits } from './limits';
import { packageDate } from './package-date';
import { Budget, PackageTree } from './package-tree';
import { loadedShelf } from './shelf';
import { takeModule } from './take-module';

const TAR_FILES = ['File', 'OldFile', 'ContiguousFile'];
// Headers and padding take up to 2 kB a file.
const MAX_TAR_BYTES = packageLimits.unpackedBytes.max + 2048 * packageLimits.files.max;
const FILE_TYPE = 0o170000;
const SYMLINK = 0o120000;

/** Reads a .tar.gz or a zip. `date` is its newest entry's. */
export async function readArchive(bytes: Buffer, subdir = '.'): Promise<Omit<SourcePackage, 'commit'>> {
  const magic = bytes.subarray(0, 2).toString('hex');
  const read = magic === '1f8b' ? readTarGz : magic === '504b' ? readZip : undefined;
  if (!read) throw invalidPackage('it is neither a .tar.gz nor a zip archive');
  const tree = new PackageTree();
  const times = await read(bytes, tree).catch((error: Error) => {
    throw error instanceof Refusal ? error : invalidPackage(`its archive is bad (${error.message})`, error);
  });
  return { ...(await takeModule(loadedShelf(tree), subdir)), date: packageDate(times) };
}

async function readTarGz(bytes: Buffer, tree: PackageTree): Promise<number[]> {
  const budget = new Budget();
  const times: number[] = [];
  const onReadEntry = (entry: ReadEntry): void => {
    const { path, type, linkpath = '' } = entry;
    if (type !== 'Directory') budget.spend(path, entry.size);
    times.push(entry.mtime?.getTime() ?? 0);
    if (type === 'Directory') tree.addFolder(path);
    if (type === 'SymbolicLink') tree.add(path, { target: linkpath });
    if (type === 'Link') tree.addHardLink(path, linkpath);
    if (TAR_FILES.includes(type)) {
      const content = Buffer.alloc(entry.size);
      let filled = 0;
      tree.add(path, { content, executable: ((entry.mode ?? 0) & 0o100) !== 0 });
      entry.on('data', (chunk) => (filled += chunk.copy(content, filled)));
    }
    entry.resume();
  };
  // The parser calls back, and throws, from within write() and end().
  const parser = new Parser({ strict: true, brotli: false, zstd: false, onReadEntry });
  parser.on('error', (error) => {
    throw error;
  });
  let size = 0;
  const chunks = Readable.from(bytes).pipe(createGunzip({ chunkSize: 256 * 1024 })) as AsyncIterable<Buffer>;
  for await (const chunk of chunks) {
    // The parser would unpack a second layer by itself, past the count of bytes.
    if (size === 0 && chunk[0] === 0x1f) throw new Error('it is compressed twice');
    if ((size += chunk.length) > MAX_TAR_BYTES) throw overLimit(packageLimits.unpackedBytes);
    parser.write(chunk);
  }
  parser.end();
  return times;
}

async function readZip(bytes: Buffer, tree: PackageTree): Promise<number[]> {
  const budget = new Budget();
  const zip = await yauzl.fromBufferPromise(bytes);
  if (zip.entryCount > 2 * packageLimits.files.max) throw overLimit(packageLimits.files);
  const times: number[] = [];
  for await (const entry of zip.eachEntry()) {
    const path = nameOf(entry);
    if (path.endsWith('/')) continue;
    // yauzl fails a stream that is longer than its entry says.
    budget.spend(path, entry.uncompressedSize);
    times.push(entry.getLastModDate({ timezone: 'UTC' }).getTime());
    const content = await buffer(await zip.openReadStreamPromise(entry));
    const mode = entry.externalFileAttributes >>> 16;
    const isLink = (mode & FILE_TYPE) === SYMLINK;
    tree.add(path, isLink ? { target: content.toString() } : { content, executable: (mode & 0o100) !== 0 });
  }
  return times;
}

/** Many tools write UTF-8 without flagging it, which yauzl then reads as CP437. The clients keep the bytes. */
const nameOf = ({ fileName, fileNameRaw }: yauzl.Entry): string =>
  isUtf8(fileNameRaw) ? fileNameRaw.toString().replaceAll('\\', '/') : fileName;
