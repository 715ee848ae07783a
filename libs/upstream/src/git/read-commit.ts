import { posix } from 'node:path';
import { shown } from '@forkless/model';
import { overLimit, packageLimits } from '../package/limits';
import { packageDate } from '../package/package-date';
import { Budget, PackageTree } from '../package/package-tree';
import { invalidPackage, unavailable } from '../refusals';
import type { SourcePackage } from '../upstream';
import { NoRepository } from './relay';
import { type Remote, withRevision } from './remote';
import { type GitOptions, runGit } from './run-git';

const SUBMODULE_DEPTH = { max: 3, text: '3 levels of git submodules' };
const LISTING = { ...packageLimits.files, max: 400 * packageLimits.files.max };
const BLOBS = { ...packageLimits.unpackedBytes, max: 2 * packageLimits.unpackedBytes.max };

type Git = (args: string[], options?: GitOptions) => Promise<Buffer>;

interface Entry {
  readonly mode: string;
  readonly id: string;
  readonly size: number;
  readonly path: string;
  readonly isMissing: boolean;
}

const isFolder = ({ mode }: Entry): boolean => mode === '040000';
const isSampleAsset = (path: string): boolean =>
  /^(examples?|tests?)\//.test(path) && !/\.(tf|tofu)(\.json)?$/.test(path);
const lacks = (path: string) => unavailable(`its repository lacks the content of ${shown(path)}`);

/** Reads the stored objects rather than a checkout or an export, so no attribute, filter or hook has a say. */
export async function readCommit(remote: Remote, ref: string, subdir = '.'): Promise<SourcePackage> {
  const tree = new PackageTree();
  const budget = new Budget();
  const omitted: string[] = [];

  const read = (from: Remote, wanted: string, mounts: readonly string[]) =>
    withRevision(from, wanted, async (gitDir, revision) => {
      const git: Git = (args, options) =>
        runGit(['--git-dir', gitDir, ...args], { signal: from.signal, ...options });
      const head = await git(['rev-list', '--timestamp', '--max-count=1', `${revision}^{commit}`, '--']);
      const [seconds = '0', commit = ''] = head.toString().trim().split(' ');
      const listed = await listEntries(git, commit);
      for (const { path } of listed.filter(isFolder)) tree.addFolder([...mounts, path].join('/'));
      const entries = listed.filter((entry) => !isFolder(entry));
      for (const { path, size } of entries) budget.spend(path, size);
      const blobs = entries.filter(({ mode, isMissing }) => mode !== '160000' && !isMissing);
      for (const { path } of entries.filter(({ isMissing }) => isMissing)) {
        if (!isSampleAsset(path)) throw lacks(path);
        omitted.push([...mounts, path].join('/'));
      }
      for (const [{ mode, path }, content] of await readBlobs(git, blobs)) {
        const entry =
          mode === '120000' ? { target: content.toString() } : { content, executable: mode === '100755' };
        tree.add([...mounts, path].join('/'), entry);
      }
      // The clients fetch submodules too.
      for (const { id, path } of entries.filter(({ mode }) => mode === '160000')) {
        if (mounts.length >= SUBMODULE_DEPTH.max) throw overLimit(SUBMODULE_DEPTH);
        const url =
          entries.some((entry) => entry.path === '.gitmodules') &&
          (await submoduleUrl(git, commit, path, from.url));
        if (!url) continue;
        await read({ ...from, url }, id, [...mounts, path]).catch((error: unknown) => {
          throw error instanceof NoRepository
            ? invalidPackage(`its git submodule ${shown(path)} is gone`)
            : error;
        });
      }
      return { commit, date: packageDate([Number(seconds) * 1000]) };
    });

  const { commit, date } = await read(remote, ref, []);
  return { files: tree.files(subdir), date, commit, omitted };
}

async function listEntries(git: Git, commit: string): Promise<Entry[]> {
  const listing = await git(['ls-tree', '-r', '-t', '-l', '-z', commit], { limit: LISTING });
  return [...listing.toString().matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g)].map(
    ([, mode = '', id = '', size = '', path = '']) => ({
      mode,
      id,
      size: Number(size) || 0,
      path,
      isMissing: size === 'BAD',
    }),
  );
}

async function readBlobs(git: Git, blobs: readonly Entry[]): Promise<[Entry, Buffer][]> {
  const input = blobs.map(({ id }) => `${id}\n`).join('');
  const output = await git(['cat-file', '--batch'], { input, limit: BLOBS });
  let at = 0;
  return blobs.map((blob) => {
    const header = `${blob.id} blob ${blob.size}\n`;
    if (output.toString('latin1', at, at + header.length) !== header) throw lacks(blob.path);
    const start = at + header.length;
    at = start + blob.size + 1;
    return [blob, output.subarray(start, at - 1)];
  });
}

async function submoduleUrl(git: Git, commit: string, path: string, parent: URL): Promise<URL | undefined> {
  const listing = await git(['config', '--blob', `${commit}:.gitmodules`, '--no-includes', '--list', '-z']);
  const settings = new Map(
    listing
      .toString()
      .split('\0')
      .map((item) => item.split('\n') as [string, string]),
  );
  const key = [...settings].find(
    ([name, value]) => name.endsWith('.path') && value && posix.normalize(value) === path,
  )?.[0];
  const text = key && settings.get(key.replace(/path$/, 'url'));
  if (!text) return undefined;
  const url = URL.parse(text, /^\.\.?\//.test(text) ? `${parent.href.replace(/\/$/, '')}/` : undefined);
  if (!url) throw invalidPackage(`its git submodule ${shown(path)} is not at an https address`);
  return url;
}
