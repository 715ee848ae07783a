import { posix } from 'node:path';
import type { Call } from './calls';
import type { ModuleTree } from './module-tree';

type Attempt = (calls: readonly Call[]) => Promise<string[]>;

/** The calls that reach the file which the error names first. */
function suspectsOf(error: string, calls: readonly Call[], tree: ModuleTree): Call[] {
  const dir = posix.dirname(/[\w./-]+\.tf\b/.exec(error)?.[0] ?? '');
  return calls.filter((call) => tree.reach(call.dir).includes(dir));
}

/** The calls that fail, each with its first error, found in few runs. */
export async function sift(calls: readonly Call[], tree: ModuleTree, attempt: Attempt) {
  const failures = new Map<Call, string>();
  const groups = [calls];
  for (const group of groups) {
    const errors = group.length > 0 ? await attempt(group) : [];
    const named = new Set<Call>();
    for (const error of errors) {
      const suspects = group.length === 1 ? group : suspectsOf(error, group, tree);
      for (const call of suspects) {
        named.add(call);
        if (suspects.length === 1 && !failures.has(call)) failures.set(call, error);
      }
    }
    if (named.size > 0) {
      const doubtful = [...named].filter((call) => !failures.has(call));
      groups.push(
        ...doubtful.map((call) => [call]),
        group.filter((call) => !named.has(call)),
      );
    } else if (errors.length > 0) {
      groups.push(group.slice(0, group.length / 2), group.slice(group.length / 2));
    }
  }
  return failures;
}
