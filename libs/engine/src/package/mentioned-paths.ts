import { posix } from 'node:path';
import { decodeSource } from '@forkless/hcl';
import type { PackageFile } from '../model/package-files';

/** A place that a module's code names, from its package's root. A `*` at the end stands for a computed rest. */
export interface MentionedPath {
  readonly path: string;
  /** `read` takes just that file. What is done with any `other` one is unknown: it may be a script that needs its neighbours. */
  readonly use: 'call' | 'read' | 'other';
}

export const MAX_PATH = 1024;
const COMMENT = /^[ \t]*(?:(?:#|\/\/).*|\/\*[^]*?(?:\*\/|$(?![^])))/gm;
const LOCAL_CALL = /\bsource"?\s*[=:][\s(]{0,200}"(\.\.?[\\/][^"\n]{0,1024})"/g;
const PATH_MODULE = /path\.module\b(\)?[ \t]{0,20}~?\})?/g;
const READER = /\b(?:templatefile|file\w{0,20})\(\s*\\?"\$\{[\s~]*$/;
const LITERAL = /^\/(?:(?![$%]\{)[^"\\\r\n*?[{])*/;
const COMPUTED = /^[$%*?[{]/;
const WORD_END = /[\s'`;|&,)<>]/;

export const leavesPackage = (path: string): boolean => /^\.\.(\/|$)/.test(path);

const joined = (dir: string, path: string): string => posix.join(dir, path).replace(/\/$/, '');

/** What the code after `${path.module}` in `dir` may name: in a command, a path ends at a space, and elsewhere it may hold one. */
export function pathsWritten(dir: string, after: string): string[] {
  const [text] = LITERAL.exec(after) ?? [];
  if (text === undefined) return [];
  const whole = COMPUTED.test(after.slice(text.length)) ? `${text}*` : text;
  const [word = ''] = whole.split(WORD_END);
  return [...new Set([word, whole])].map((path) => joined(dir, path));
}

/**
 * What a code file may need of its package. It reads the text alone, since it runs as a package is fetched, where
 * nothing is parsed. So it may name more than the code uses.
 */
export function mentionedPaths(file: string, { content }: PackageFile): MentionedPath[] {
  const dir = posix.dirname(file);
  const text = decodeSource(content).replace(COMMENT, '');
  const found: MentionedPath[] = [];
  for (const [, source = ''] of text.matchAll(LOCAL_CALL))
    found.push({ path: joined(dir, source.replaceAll('\\', '/')), use: 'call' });
  for (const { 0: match, 1: closes, index } of text.matchAll(PATH_MODULE)) {
    const end = index + match.length;
    const paths = closes ? pathsWritten(dir, text.slice(end, end + MAX_PATH)) : [];
    const use = READER.test(text.slice(Math.max(0, index - 80), index)) ? 'read' : 'other';
    for (const path of paths.length > 0 ? paths : [dir]) found.push({ path, use });
  }
  return found;
}
