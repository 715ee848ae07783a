import { findBlocks } from '@forkless/hcl';
import { bodyOf, childOf, type BodySchema } from '../../module/language-schema';
import { addToList, listEntry } from '../../operations/change-list';
import { formatPath, IGNORE_CHANGES, samePath, startsWith, type Path } from '../../paths';
import type { BlockPlan } from './plan-block';
import { pathOfEdit } from './remedy-edits';
import { mark } from './write';

const related = (a: Path, b: Path): boolean => startsWith(a, b) || startsWith(b, a);

/** Those of the paths, listed by resource type, that a plan writes. */
export function writtenAmong(
  listed: Readonly<Record<string, readonly string[]>> | undefined,
  { block, edits, writes }: BlockPlan,
): Path[] {
  const written = edits
    .map(pathOfEdit)
    .filter((path) => writes.some((write) => startsWith(path, write.path)));
  return (new Map(Object.entries(listed ?? {})).get(block.target.type) ?? [])
    .map((path) => path.split('.'))
    .filter((path) => written.some((each) => related(each, path)));
}

/** Lets a live resource keep its values at these paths. Returns the entries that `ignore_changes` lacked. */
export function ignoreChanges({ subject, block, site, writes }: BlockPlan, paths: readonly Path[]): string[] {
  // An added block brings the provider's defaults for its other arguments, which a live resource must not get either.
  const isOurs = (name = '') =>
    block.scope.nested(name).length === 1 &&
    writes.some((each) => 'tree' in each && samePath(each.path, [name]));
  const entries = paths
    .map((path) => (isOurs(path[0]) ? path.slice(0, 1) : ignorable(path, site.schema)))
    .map((path) => listEntry(IGNORE_CHANGES, formatPath(path)));
  const { blocks, entries: added } = addToList(block.target, IGNORE_CHANGES, entries, subject.schemas);
  for (const layer of blocks) {
    const lifecycle = () => findBlocks(layer.block.body, 'lifecycle')[0] ?? layer.block;
    mark(layer, lifecycle, 'ignore_changes', subject.control.id);
  }
  return added.map(({ code }) => code);
}

/** `ignore_changes` can look into a block only where there is at most one. */
function ignorable([name = '', ...rest]: Path, schema: BodySchema): Path {
  const node = childOf(schema, name);
  if (rest.length === 0 || node?.kind !== 'block') return [name];
  if (node.nesting === 'single') return [name, ...ignorable(rest, bodyOf(node))];
  return node.nesting === 'list' && node.maxItems === 1
    ? [name, '0', ...ignorable(rest, bodyOf(node))]
    : [name];
}
