import { samePath } from '../../paths';
import { toCode, variable } from '../code/code';
import { isSameCode } from '../code/one-line';
import type { ArgumentScope, Group } from '../compile/scope';
import type { Condition } from '../condition';
import { editTree, type EditTree } from './edit-tree';
import { ANYTHING } from './operations';
import { planResource, type BlockPlan } from './plan-block';
import { hasForeignCompanion, planCompanion, type Wish } from './plan-companion';
import { planMends } from './plan-mends';
import { pathOfEdit } from './remedy-edits';
import { whereOf, type Subject } from './subject';

/**
 * Whether every instance is sure to meet the control, so that a check could never fail. It reads the code as all
 * remedies left it and takes no comment on trust: there must be nothing left to write.
 */
export function isCertain(subject: Subject, wishesFor: (type: string) => readonly Wish[]): boolean {
  const own = planResource(subject);
  const holds = (condition: Condition): boolean => {
    if ('all' in condition) return condition.all.every(holds);
    if ('any' in condition) return condition.any.some(holds);
    if (!('companion' in condition)) return ensures(own, condition);
    if (condition.has && hasForeignCompanion(subject, condition)) return false;
    const wishes = wishesFor(condition.companion);
    const isEnough = (mend: BlockPlan) => !!mend.site.asked && ensures(mend, mend.site.asked);
    return isAlwaysThere(subject, wishes) && planMends(subject, condition).every(isEnough);
  };
  return holds(subject.required);
}

function isAlwaysThere(subject: Subject, [first, ...others]: readonly Wish[]): boolean {
  const isForAll = ({ subject: { check }, edit }: Wish) =>
    check === subject.check && whereOf(subject, edit) === true;
  if (!first || ![first, ...others].some(isForAll)) return false;
  const { existing, instances } = planCompanion([first, ...others]);
  if (!instances || !existing) return !instances;
  return ['count', 'for_each'].every((name) =>
    isSameCode(existing.scope.argument(name) ?? toCode(null), instances[name] ?? toCode(null)),
  );
}

function ensures({ block, edits, site, writes }: BlockPlan, condition: Condition): boolean {
  if (site.stays === true || site.compile(condition, block.scope) === true) return true;
  if (writes.some(({ isAsked }) => isAsked)) return false;
  const unsure = edits.filter(({ where, keep }) => where !== true || keep !== undefined).map(pathOfEdit);
  const sure = edits.filter((edit) => !unsure.some((path) => samePath(path, pathOfEdit(edit))));
  return sure.length > 0 && site.compile(condition, assured(editTree(sure), block.scope)) === true;
}

const UNKNOWN_BLOCKS: Group[] = [
  {
    wrappers: [{ name: 'block', over: ANYTHING }],
    scope: { argument: () => variable('block'), nested: () => UNKNOWN_BLOCKS },
  },
];
const UNKNOWN: ArgumentScope = { argument: () => ANYTHING, nested: () => UNKNOWN_BLOCKS };

/** A block with the remedy's values in place of its own, which pass just as well where they were kept. */
function assured(tree: EditTree, rest: ArgumentScope): ArgumentScope {
  const key = new Map(Object.entries(tree.key ?? {}));
  return {
    argument: (name) =>
      tree.arguments.get(name)?.at(-1)?.operation.outcome ??
      (key.has(name) ? toCode(key.get(name) ?? null) : rest.argument(name)),
    nested(name) {
      const trees = tree.blocks.filter(({ type }) => type === name);
      const groups = trees.map((child) => ({ wrappers: [], scope: assured(child, UNKNOWN) }));
      if (trees.length === 0) return rest.nested(name);
      return trees.some((child) => !child.key) ? groups : [...groups, ...UNKNOWN_BLOCKS];
    },
  };
}
