import { NULL, toCode, type Code } from '../code/code';
import { isSameCode } from '../code/one-line';
import { anyOf, type Formula } from '../compile/formula';
import { choice } from './plain';
import type { ArgumentEdit, BlockKey } from './remedy-edits';

export interface GuardedEdit extends ArgumentEdit {
  /** The instances for which it takes effect. */
  readonly where: Formula;
  /** It only mends the blocks that are there. */
  readonly addsNoBlock?: boolean;
}

/** A remedy's edits of one block, arranged as the block is. */
export interface EditTree {
  readonly type: string;
  readonly key: BlockKey | undefined;
  readonly arguments: Map<string, GuardedEdit[]>;
  readonly blocks: EditTree[];
}

const emptyTree = (type: string, key?: BlockKey): EditTree => ({
  type,
  key,
  arguments: new Map(),
  blocks: [],
});

export function editTree(edits: readonly GuardedEdit[]): EditTree {
  const root = emptyTree('');
  for (const edit of edits) {
    const tree = edit.blocks.reduce<EditTree>(({ blocks }, { type, key }) => {
      const known = blocks.find((each) => each.type === type && sameKey(each.key, key));
      const child = known ?? emptyTree(type, key);
      if (!known) blocks.push(child);
      return child;
    }, root);
    tree.arguments.set(edit.name, [...(tree.arguments.get(edit.name) ?? []), edit]);
  }
  return root;
}

const sameKey = (a?: BlockKey, b?: BlockKey): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The instances for which any of the tree's edits takes effect. */
export function whereAny(tree: EditTree): Formula {
  const own = [...tree.arguments.values()].flat().map(({ where }) => where);
  return anyOf([...own, ...tree.blocks.map(whereAny)]);
}

export const addsBlock = (tree: EditTree): boolean =>
  [...tree.arguments.values()].flat().some(({ addsNoBlock }) => !addsNoBlock) || tree.blocks.some(addsBlock);

export const isGiven = (formula: Formula, given: Formula): boolean =>
  formula === true || isSameCode(toCode(formula), toCode(given));

/** An argument's value after its edits: the last one that takes effect wins. `given` is known to hold. */
export function edited(edits: readonly GuardedEdit[], current: Code = NULL, given: Formula = true): Code {
  return edits.reduce((value, { where, operation }, i) => {
    // If one of the edits takes effect and no later one does, the first does.
    const isLeft = i === 0 && isSameCode(toCode(anyOf(edits.map((edit) => edit.where))), toCode(given));
    if ((isLeft && given !== true) || isGiven(where, given)) return operation.apply(value);
    const changed = operation.apply(current);
    return isSameCode(changed, value) ? value : choice(where, changed, value);
  }, current);
}
