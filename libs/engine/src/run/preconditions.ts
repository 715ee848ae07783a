import type { DeclaredBlock } from '../module/declared-block';
import type { ModuleDir } from '../module/module-dir';
import { splitPlace } from '../operations/add-nested';
import { hasExpected, requireOnePlace } from '../operations/expectations';
import { hasPath } from '../operations/read-path';
import { removePath } from '../operations/remove-path';
import { findAll } from '../operations/site';
import { isReferenceList, isSelector, type Path } from '../paths';
import type { Action } from '../rules/action';
import type { CompiledEdit } from '../rules/compile-rule';
import { writtenValue } from '../rules/written-code';

/** Whether an edit has work in a block, finds it done, or has nothing to do with it. Throws EditError for a clash. */
export function stateOf(
  { verbatim }: CompiledEdit,
  action: Action,
  target: DeclaredBlock,
): 'open' | 'done' | 'unmatched' {
  if (!('path' in action)) return 'open';
  const { op, path } = action;
  const parents = op === 'add_nested' || op === 'remove' ? splitPlace(path).parents : path;
  const picked = parents.slice(0, parents.findLastIndex(isSelector) + 1);
  if (!verbatim && picked.length > 0 && !hasPath(target, picked)) return 'unmatched';

  if (verbatim) {
    const place = op === 'add_nested' ? parents : path;
    const isList = (op === 'list_add' || op === 'list_remove') && !isReferenceList(path);
    const isParent = op === 'add_nested' && place.join() !== 'lifecycle';
    if (place.length > 0) requireOnePlace(target, place, isList || isParent);
  }
  if (action.op === 'set' && action.expect !== undefined) {
    const { value, expect } = action;
    const written = writtenValue(typeof value === 'string' ? value : value(expect?.code));
    return hasExpected(target, path, expect ?? undefined, written) ? 'open' : 'done';
  }
  if (action.op === 'remove' && action.expect) {
    // What is gone counts as no match, since the upstream may only have renamed it.
    return hasExpected(target, path, action.expect, undefined) ? 'open' : 'unmatched';
  }
  return 'open';
}

/** As a person would, takes out a list of references, or a block without a name, that a removal left empty. */
export function dropEmptied(module: ModuleDir, target: DeclaredBlock, path: Path): void {
  const [list] = isReferenceList(path) ? findAll(target.layerFor(path).block, path) : [];
  if (list?.kind === 'tuple' && list.items.length === 0) removePath(target, path);
  const [lifecycle] =
    path[0] === 'lifecycle' && target.layers.length === 1 ? findAll(target.base.block, ['lifecycle']) : [];
  if (lifecycle?.kind === 'block' && lifecycle.body.items.length === 0) removePath(target, ['lifecycle']);
  if (target.labels.length === 0 && target.layers.every(({ block }) => block.body.items.length === 0))
    module.removeTarget(target);
}
