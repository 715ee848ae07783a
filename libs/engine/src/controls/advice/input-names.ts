import type { Input } from './trace-inputs';

const MAX_NAMES = 5;

/** Each input by its most exact path, as in `disks[*].encrypt`. Three or more keys of one object are listed after it. */
export function inputNames(inputs: readonly Input[]): string[] {
  const paths = inputs.map(({ path }) => path.join('.').replace(/(\.\*)+$/, ''));
  const exact = [...new Set(paths)].filter((path) => !paths.some((other) => other.startsWith(`${path}.`)));
  const parentOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('.'), 0));
  const labels = exact.map((path) => {
    const parent = parentOf(path);
    const keys = exact
      .filter((other) => parentOf(other) === parent)
      .map((other) => other.slice(parent.length + 1));
    return parent && keys.length > 2 ? `${parent} (${keys.join(', ')})` : path;
  });
  return [...new Set(labels)].slice(0, MAX_NAMES).map((label) => label.replaceAll('.*', '[*]'));
}

/** The names as code in a sentence. */
export const listed = (names: readonly string[]): string =>
  names.map((name) => name.replace(/^\S+/, '`$&`')).join(', ');
