import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { pathFrom } from './walk';

/** The absolute path with every link followed, as far as the path exists. */
export function realPath(path: string): string {
  const full = resolve(path);
  return existsSync(full) ? realpathSync(full) : join(realPath(dirname(full)), basename(full));
}

/** The path of `inner` within `outer`, or undefined when it lies elsewhere. */
export function pathWithin(outer: string, inner: string): string | undefined {
  const path = pathFrom(realPath(outer), realPath(inner));
  return /^\.\.(\/|$)/.test(path) || isAbsolute(path) ? undefined : path;
}
