import { findBlocks } from '@forkless/hcl';
import { bodyOf, childOf, type BodySchema } from '../../module/language-schema';
import type { TopBlock } from '../../module/top-block';
import { addToList, listEntry } from '../../operations/change-list';
import { formatPath, IGNORE_CHANGES, startsWith, type Path } from '../../paths';
import { factsOf } from '../../run/block-facts';
import { attr, toCode, variable, type Code } from '../code/code';
import { parseCode } from '../code/from-syntax';
import { allOf, anyOf, guarded, not, type Formula } from '../compile/formula';
import type { ArgumentScope } from '../compile/scope';
import { alternativesTo, clauseOn, onlyOn } from './clauses';
import type { BlockPlan } from './plan-block';
import { pathOfEdit } from './remedy-edits';
import { mark } from './write';

const related = (a: Path, b: Path): boolean => startsWith(a, b) || startsWith(b, a);

/** Those of the paths, listed by resource type, that a plan writes. */
export function writtenAmong(
  listed: Readonly<Record<string, readonly string[]>> | undefined,
  { block, edits, writes }: BlockPlan,
): Path[] {
  const written = edits.map(pathOfEdit).filter((path) => writes.some((write) => startsWith(path, write.path)));
  return (new Map(Object.entries(listed ?? {})).get(block.target.type) ?? [])
    .map((path) => path.split('.'))
    .filter((path) => written.some((each) => related(each, path)));
}

/** Lets a live resource keep its values at these paths. Returns the layers that changed. */
export function ignoreChanges({ subject, block, site }: BlockPlan, paths: readonly Path[]): TopBlock[] {
  const entries = paths.map((path) => listEntry(IGNORE_CHANGES, formatPath(ignorable(path, site.schema))));
  const { blocks } = addToList(block.target, IGNORE_CHANGES, entries, subject.schemas);
  for (const layer of blocks) {
    const lifecycle = () => findBlocks(layer.block.body, 'lifecycle')[0] ?? layer.block;
    mark(layer, lifecycle, 'ignore_changes', subject.control.id);
  }
  return blocks;
}

/** `ignore_changes` can look into a block only where there is at most one. */
function ignorable([name = '', ...rest]: Path, schema: BodySchema): Path {
  const node = childOf(schema, name);
  if (rest.length === 0 || node?.kind !== 'block') return [name];
  if (node.nesting === 'single') return [name, ...ignorable(rest, bodyOf(node))];
  return node.nesting === 'list' && node.maxItems === 1 ? [name, '0', ...ignorable(rest, bodyOf(node))] : [name];
}

/**
 * Whether an instance has the values that a new one gets, read from its attributes. Those that the code does not
 * set are left unread: they are unknown while it is created, which would be a warning of its own.
 */
export function liveFormula({ block, edits, site }: BlockPlan, paths: readonly Path[]): Formula {
  const live = attributesOf(parseCode(factsOf(block.target).instance), site.schema);
  const formulas = [...new Set(paths.map(([name = '']) => name))].map((name) => {
    const clause = clauseOn(site.asked, name);
    const tests = clause && onlyOn(clause, name);
    if (!tests) return true;
    const alternatives = alternativesTo(clause, name);
    const isFixed = allOf([
      not(site.stays),
      alternatives ? not(site.compile(alternatives, block.scope)) : true,
      anyOf(edits.filter((edit) => pathOfEdit(edit)[0] === name).map(({ where }) => where)),
      block.scope.argument(name) ? true : site.compile({ some: name }, block.scope),
    ]);
    return guarded(toCode(isFixed), site.compile(tests, live), true);
  });
  return allOf(formulas);
}

function attributesOf(value: Code, schema: BodySchema): ArgumentScope {
  return {
    argument: (name) => attr(value, name),
    nested(name) {
      const node = childOf(schema, name);
      if (node?.kind === 'block' && node.nesting === 'single')
        return [{ wrappers: [], scope: attributesOf(attr(value, name), bodyOf(node)) }];
      return [{ wrappers: [{ name, over: attr(value, name) }], scope: attributesOf(variable(name), bodyOf(node)) }];
    },
  };
}
