import type { Condition } from './condition';
import type { ControlDefinition } from './control-definition';

export interface CheckedPath {
  readonly resource: string;
  /** Block and argument names, without indexes. */
  readonly path: readonly string[];
}

/** Every argument and nested block that a control requires something of, on its resources and their companions. */
export function checkedPaths(control: ControlDefinition): CheckedPath[] {
  return control.checks.flatMap(({ resource: types, require }) =>
    require === 'absent' ? [] : types.flatMap((resource) => pathsOf(require, { resource, path: [] })),
  );
}

function pathsOf(condition: Condition | undefined, parent: CheckedPath): CheckedPath[] {
  const child = (path: string): CheckedPath => ({ ...parent, path: [...parent.path, ...path.split('.')] });
  if (!condition) return [];
  if ('all' in condition) return condition.all.flatMap((part) => pathsOf(part, parent));
  if ('any' in condition) return condition.any.flatMap((part) => pathsOf(part, parent));
  if ('not' in condition) return pathsOf(condition.not, parent);
  if ('companion' in condition) {
    const resource = condition.companion;
    return [{ resource, path: [condition.via] }, ...pathsOf(condition.has, { resource, path: [] })];
  }
  if ('uses' in condition) return pathsOf(condition.has, { resource: condition.uses, path: [] });
  if ('to' in condition) return [child(condition.path), child(condition.to)];
  if ('path' in condition) return [child(condition.path)];
  const items = child('some' in condition ? condition.some : condition.every);
  return condition.has && condition.json === undefined ? pathsOf(condition.has, items) : [items];
}
