import { type Call, withoutLabel } from './calls';
import { outerDependencies } from './dependencies';
import type { ModuleTree } from './module-tree';

/** By directory. */
type Dependencies = ReadonlyMap<string, ReadonlySet<string>>;

const sizeOf = (dependencies: Dependencies): number =>
  [...dependencies.values()].reduce((sum, { size }) => sum + size, 0);

function isWithin(some: Dependencies, all: Dependencies): boolean {
  return [...some].every(([dir, own]) => {
    const others = all.get(dir);
    return own === others || [...own].every((each) => others?.has(each));
  });
}

/**
 * Of many builds' calls, few whose validity shows that of all. `validate` judges each directory with its variables
 * unknown, so what is left between directories is the names of those variables, and cycles. A call is left out if
 * - each directory that it reaches is validated with the same code, beside callees with the same variables, and
 * - the same call is validated in a build that has all its dependencies between directories.
 */
export function coveringCalls(calls: readonly Call[], tree: ModuleTree): Call[] {
  const known = new Map<string, Set<string>>();
  function dependenciesOf(dir: string): Set<string> {
    const found = known.get(tree.code(dir)) ?? outerDependencies(tree.filesBelow(dir));
    known.set(tree.code(dir), found);
    return found;
  }
  const variablesOf = (dir: string): string[] =>
    [...dependenciesOf(dir)].filter((each) => each.startsWith('output.* var.'));
  const formOf = (dir: string): string =>
    [withoutLabel(dir), tree.code(dir), ...tree.calledBy(dir).flatMap(variablesOf)].join('\n');

  const candidates = calls.map((call) => {
    const dirs = tree.reach(call.dir);
    const dependencies = new Map(dirs.map((dir) => [withoutLabel(dir), dependenciesOf(dir)]));
    return { call, dirs, dependencies, size: sizeOf(dependencies) };
  });
  // A small call is the cheapest way to validate a directory.
  candidates.sort((a, b) => a.dirs.length - b.dirs.length || b.size - a.size);

  const chosen: typeof candidates = [];
  const validated = new Set<string>();
  for (const candidate of candidates) {
    const { call, dirs, dependencies } = candidate;
    const forms = dirs.map(formOf);
    const isCovered =
      forms.every((form) => validated.has(form)) &&
      chosen.some((other) => other.call.title === call.title && isWithin(dependencies, other.dependencies));
    if (isCovered) continue;
    chosen.push(candidate);
    for (const form of forms) validated.add(form);
  }
  return chosen.map(({ call }) => call);
}
