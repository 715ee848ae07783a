import type { Call } from './calls';
import type { ModuleTree } from './module-tree';

type Attempt = (calls: readonly Call[]) => Promise<string[]>;

/** Each call that reaches a file which an error names, alone, and then the rest; or else two halves. */
function split(calls: readonly Call[], errors: readonly string[], tree: ModuleTree): (readonly Call[])[] {
  const namedDirs = errors.flatMap((error) => error.match(/[\w./-]+(?=\/[^/\s]+\.tf\b)/g) ?? []);
  const named = calls.filter(({ dir }) => tree.reach(dir).some((reached) => namedDirs.includes(reached)));
  if (named.length === 0) return [calls.slice(0, calls.length / 2), calls.slice(calls.length / 2)];
  return [...named.map((call) => [call]), calls.filter((call) => !named.includes(call))];
}

/** The calls that fail, each with its first error, found in as few runs as may be. */
export async function sift(calls: readonly Call[], tree: ModuleTree, attempt: Attempt) {
  const failures = new Map<Call, string>();
  const groups = [calls];
  for (const group of groups) {
    const [first, second] = group;
    if (!first) continue;
    const errors = await attempt(group);
    if (errors[0] === undefined) continue;
    if (second) groups.push(...split(group, errors, tree));
    else failures.set(first, errors[0]);
  }
  return failures;
}
