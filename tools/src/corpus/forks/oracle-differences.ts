import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { sha256 } from '@forkless/artifact';
import type { PackageFile, PackageFiles } from '@forkless/engine';
import { codeKey, HclSyntaxError } from '@forkless/hcl';
import { askOracle, type Verdict } from '../../fuzz/oracle';

const verdicts = new Map<string, Verdict>();

const textOf = (file: PackageFile | undefined): string | undefined =>
  file && Buffer.from(file.content).toString('latin1').replaceAll('\r\n', '\n');

async function verdictOf({ content }: PackageFile): Promise<Verdict> {
  const verdict =
    verdicts.get(sha256(content)) ??
    (await askOracle(Buffer.from(content).toString().replaceAll('\r\n', '\n')));
  verdicts.set(sha256(content), verdict);
  return verdict;
}

/** The oracle gives an expression as its source, within `${ }`. Only its layout and comments are taken out here. */
function withoutLayout(text: string): string {
  try {
    return text.includes('${') ? codeKey(`<<END_OF_VALUE\n${text}\nEND_OF_VALUE`) : text;
  } catch (error) {
    if (error instanceof HclSyntaxError) return text;
    throw error;
  }
}

const UNORDERED = ['depends_on', 'ignore_changes', 'replace_triggered_by'];

function canonical(value: unknown, key = ''): unknown {
  if (typeof value === 'string') return withoutLayout(value);
  if (Array.isArray(value)) {
    const items = value.map((item) => canonical(item));
    return UNORDERED.includes(key) ? items.sort() : items;
  }
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(
    ([name, inner]) => [withoutLayout(name), canonical(inner, name)] as const,
  );
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Each thing that a file declares, as one text. The blocks without a name are taken apart, since they can be merged. */
function declared(value: unknown, path: string): string[] {
  if (!Array.isArray(value))
    return Object.entries(value as object).flatMap(([key, inner]) => declared(inner, `${path} ${key}`));
  const parts = /^ (locals|terraform)$/.test(path)
    ? (value as object[]).flatMap((body) => Object.entries(body).map((entry) => Object.fromEntries([entry])))
    : value;
  return parts.map((part) => `${path} ${JSON.stringify(canonical(part))}`);
}

/** Undefined if the oracle cannot read one of its files. */
async function moduleIn(files: PackageFiles, dir: string): Promise<string[] | undefined> {
  const found: string[] = [];
  for (const [path, file] of files) {
    if (!path.endsWith('.tf') || posix.dirname(path) !== dir) continue;
    const verdict = await verdictOf(file);
    if (!verdict.valid || !verdict.json) return undefined;
    found.push(...declared(verdict.json, ''));
  }
  return found.sort();
}

const differingPaths = (a: PackageFiles, b: PackageFiles): string[] =>
  [...new Set([...a.keys(), ...b.keys()])].filter(
    (path) =>
      textOf(a.get(path)) !== textOf(b.get(path)) || a.get(path)?.executable !== b.get(path)?.executable,
  );

/** Whether HashiCorp's parser reads each .tf file that differs, on both sides. */
export async function isReadable(a: PackageFiles, b: PackageFiles): Promise<boolean> {
  const dirs = new Set(
    differingPaths(a, b)
      .filter((path) => path.endsWith('.tf'))
      .map(posix.dirname),
  );
  for (const dir of dirs) if (!(await moduleIn(a, dir)) || !(await moduleIn(b, dir))) return false;
  return true;
}

/** What differs between two packages: code as HashiCorp's parser reads it, and other files byte by byte but for line ends. */
export async function oracleDifferences(
  a: PackageFiles,
  b: PackageFiles,
  leftOut: readonly string[],
): Promise<string[]> {
  const paths = differingPaths(a, b).filter((path) => !leftOut.includes(path));
  const differences = paths.filter((path) => !path.endsWith('.tf'));
  for (const dir of new Set(paths.filter((path) => path.endsWith('.tf')).map(posix.dirname))) {
    const [ours = ['unreadable'], theirs = []] = [await moduleIn(a, dir), await moduleIn(b, dir)];
    if (isDeepStrictEqual(ours, theirs)) continue;
    const [extra, lacking] = [
      ours.find((each) => !theirs.includes(each)),
      theirs.find((each) => !ours.includes(each)),
    ];
    differences.push(
      `${dir} has${extra ?? ' nothing'} for${lacking ?? ' nothing'}`.replaceAll('\\u0000', ' '),
    );
  }
  return differences;
}
