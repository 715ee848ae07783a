import { sourceOf, type HclFile, type Reference, type Splice } from '@forkless/hcl';
import { addressLength, blockReferences } from '../module/block-references';
import type { ModuleDir } from '../module/module-dir';
import type { DeclaredBlock } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import { formatPath, formatSteps, isIndex, startsWith, type Path } from '../paths';

/** Works inside the matched block or, since a block cannot refer to itself, module-wide if `from` names that block. */
export function replaceReference(module: ModuleDir, target: DeclaredBlock, from: Path, to: Path): TopBlock[] {
  const isOwn = startsWith(from, target.address.split('.'));
  const word = from.slice(0, addressLength(from[0])).at(-1) ?? '';
  return (isOwn ? module.blocks : target.layers).filter((layer) => {
    const { doc, block } = layer;
    if (!sourceOf(doc, block).includes(word)) return false;
    const splices = blockReferences(block).flatMap((reference) => replacement(doc, reference, from, to));
    layer.edit(splices);
    return splices.length > 0;
  });
}

/** Leaves an instance key or splat after the address where it is: it may hold references of its own. */
function replacement(doc: HclFile, { steps, start }: Reference, from: Path, to: Path): Splice[] {
  const values = steps.map(({ value }) => String(value ?? '[?]'));
  if (to.length >= from.length && startsWith(values, to)) return [];
  const last = steps[from.length - 1];
  if (last && startsWith(values, from)) return [{ start, end: last.end, text: formatPath(to) }];

  const [fromLength, toLength] = [addressLength(from[0]), addressLength(to[0])];
  const [key, end] = [steps[fromLength], steps[from.length]?.end];
  const hasKey = key !== undefined && key.kind !== 'name' && !isIndex(from[fromLength]);
  if (!hasKey || end === undefined || !startsWith(values.toSpliced(fromLength, 1), from)) return [];
  if (to.length >= from.length && startsWith(values.toSpliced(fromLength, 1), to)) return [];
  const address = { start, end: key.start, text: formatPath(to.slice(0, toLength)) };
  const rest = { start: key.end, end, text: formatSteps(to.slice(toLength)) };
  return [address, rest].filter((splice) => splice.text !== sourceOf(doc, splice));
}
