import { posix } from 'node:path';
import { traversalOf, type Node } from '@forkless/hcl';
import { matchesGlob } from '../glob';
import type { ModuleDir } from '../module/module-dir';
import { findAll } from '../operations/site';

// These stand in a path for `path.module`, and for any text that only a plan knows.
const MODULE = '\u0001';
const UNKNOWN = '\u0002';
const MAX_STEPS = 200;
const MAX_ALTERNATIVES = 32;
const SAME_PATH = new Set(['abspath', 'pathexpand']);

export interface ListingPlace {
  /** Where the module's directory lies in what is served. */
  readonly dir: string;
  /** Whether it may run as the root module, as under Terragrunt, so that relative paths lead into it. */
  readonly mayBeRoot: boolean;
  /** Whether a path that the code does not spell out may lead into what is served. */
  readonly pathsArePassed: boolean;
}

/** Tells which served paths `fileset(base, pattern)` may list. Where it is unsure, it says yes. */
export function listedPaths(args: readonly Node[], module: ModuleDir, place: ListingPlace) {
  const [base = UNKNOWN, pattern = UNKNOWN] = args.map((arg) => textOf(arg, module));
  const location = pattern.startsWith(MODULE) ? pattern : `${base || '.'}/${pattern}`;
  const globs = withoutBraces(location)
    .flatMap((each) => locate(each, place) ?? [])
    .map(toMatcher);
  return {
    startsAtModule: location.startsWith(MODULE),
    mayList: (path: string): boolean => globs.some((matches) => matches(path)),
  };
}

/** From the package's root. Undefined for a place outside the package. */
function locate(location: string, { dir, mayBeRoot, pathsArePassed }: ListingPlace): string | undefined {
  if (location.startsWith(MODULE)) return posix.normalize(dir + location.slice(1));
  if (location.startsWith(UNKNOWN) || location.includes(MODULE)) {
    return pathsArePassed ? `**/${posix.basename(location)}` : undefined;
  }
  return mayBeRoot && !location.startsWith('/') ? posix.join(dir, location) : undefined;
}

function textOf(expression: Node, module: ModuleDir): string {
  let steps = 0;
  const text = (node: Node | undefined): string => {
    if (node === undefined || ++steps > MAX_STEPS) return UNKNOWN;
    if (node.kind === 'text') return node.value;
    if (node.kind === 'literal') return String(node.value);
    if (node.kind === 'template') return node.parts.map(text).join('');
    if (node.kind === 'parens' || node.kind === 'interpolation') return text(node.inner);
    if (node.kind === 'call' && SAME_PATH.has(node.name)) return text(node.args[0]);
    const [root, name, more] = (traversalOf(node) ?? []).map(({ value }) => String(value));
    if (root === 'path') return name === 'module' ? MODULE : '.';
    if (root !== 'local' || name === undefined || more !== undefined) return UNKNOWN;
    const layer = module.find('locals')?.layerFor(name);
    const [value] = layer ? findAll(layer.block, [name]) : [];
    return value?.kind === 'block' ? UNKNOWN : text(value);
  };
  return text(expression);
}

/** `{a,b}` as one pattern for each alternative. */
function withoutBraces(pattern: string): string[] {
  const patterns = [pattern];
  for (let at = 0; at < patterns.length;) {
    const current = patterns[at] ?? '';
    const found = /\{([^{}]*)\}/.exec(current);
    if (!found) at++;
    else {
      const [before, after] = [current.slice(0, found.index), current.slice(found.index + found[0].length)];
      patterns.splice(at, 1, ...(found[1] ?? '').split(',').map((each) => before + each + after));
    }
    if (patterns.length > MAX_ALTERNATIVES) return [`${pattern.slice(0, pattern.indexOf('{'))}**`];
  }
  return patterns;
}

/** Our `*` also matches slashes, so a pattern of a fixed depth is held to that depth. */
function toMatcher(pattern: string): (path: string) => boolean {
  const spread = pattern
    .replaceAll(UNKNOWN, '**')
    .replace(/\[[^\]]*\]/g, '?')
    .replaceAll('\\', '');
  const glob = spread.replace(/\*\*\/?/g, '*');
  const depth = (text: string) => text.split('/').length;
  return (path) => matchesGlob(glob, path) && (spread.includes('**') || depth(path) === depth(glob));
}
