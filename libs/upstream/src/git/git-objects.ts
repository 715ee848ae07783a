import { posix } from 'node:path';
import { shown } from '@forkless/model';
import { type Limit, packageLimits } from '../package/limits';
import { invalidPackage, unavailable } from '../refusals';
import { type GitOptions, runGit } from './run-git';

const BLOBS = { ...packageLimits.unpackedBytes, max: 2 * packageLimits.unpackedBytes.max };

export interface Entry {
  readonly mode: string;
  readonly id: string;
  readonly path: string;
}

/** Fetches content that was left out when the commit was fetched. */
export type FetchBlobs = (ids: readonly string[]) => Promise<unknown>;

export const lacks = (path: string) => unavailable(`its repository lacks the content of ${shown(path)}`);

const lines = (ids: Iterable<string>): string => [...ids].map((id) => `${id}\n`).join('');

/** The stored objects of one git folder. */
export class GitObjects {
  /** Null for content that the repository lacks. */
  private readonly sizes = new Map<string, number | null>();

  constructor(
    private readonly gitDir: string,
    private readonly signal?: AbortSignal,
    private readonly fetchBlobs?: FetchBlobs,
  ) {}

  async commit(revision: string): Promise<{ commit: string; seconds: number }> {
    const head = await this.git(['rev-list', '--timestamp', '--max-count=1', `${revision}^{commit}`, '--']);
    const [seconds = '0', commit = ''] = head.toString().trim().split(' ');
    return { commit, seconds: Number(seconds) };
  }

  async list(commit: string, limit: Limit): Promise<Entry[]> {
    const sized = this.fetchBlobs ? [] : ['-l'];
    const listing = await this.git(['ls-tree', '-r', '-t', ...sized, '-z', commit], { limit });
    return Array.from(
      listing.toString().matchAll(/(\d+) \w+ (\w+)(?: +(\S+))?\t([^\0]*)\0/g),
      ([, mode = '', id = '', size, path = '']) => {
        if (size) this.sizes.set(id, size === 'BAD' ? null : Number(size) || 0);
        return { mode, id, path };
      },
    );
  }

  /** After this, `sizeOf` and `read` know these entries. */
  async obtain(entries: readonly Entry[]): Promise<void> {
    const absent = new Set(entries.map(({ id }) => id).filter((id) => !this.sizes.has(id)));
    if (absent.size === 0) return;
    await this.fetchBlobs?.([...absent]);
    const answer = await this.git(['cat-file', '--batch-check'], { input: lines(absent) });
    for (const [, id = '', size] of answer.toString().matchAll(/^(\w+) (?:blob (\d+)|missing)$/gm))
      this.sizes.set(id, size === undefined ? null : Number(size));
  }

  sizeOf({ id }: Entry): number | null {
    return this.sizes.get(id) ?? null;
  }

  async read(entries: readonly Entry[]): Promise<Map<Entry, Buffer>> {
    if (entries.length === 0) return new Map();
    const input = lines(entries.map(({ id }) => id));
    const output = await this.git(['cat-file', '--batch'], { input, limit: BLOBS });
    let at = 0;
    return new Map(
      entries.map((entry) => {
        const size = this.sizeOf(entry) ?? 0;
        const header = `${entry.id} blob ${size}\n`;
        if (output.toString('latin1', at, at + header.length) !== header) throw lacks(entry.path);
        const start = at + header.length;
        at = start + size + 1;
        return [entry, output.subarray(start, at - 1)];
      }),
    );
  }

  /** `file` is the commit's `.gitmodules`. */
  async submoduleUrl(file: Entry, path: string, parent: URL): Promise<URL | undefined> {
    await this.obtain([file]);
    const listing = await this.git(['config', '--blob', file.id, '--no-includes', '--list', '-z']);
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

  private git(args: string[], options?: GitOptions): Promise<Buffer> {
    return runGit(['--git-dir', this.gitDir, ...args], { signal: this.signal, ...options });
  }
}
