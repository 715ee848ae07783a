import { references, type Attribute, type Block, type Reference } from '@forkless/hcl';
import { iteratorOf } from '../operations/read-path';
import type { Path } from '../paths';
import { valueMode } from './json/value-mode';

export interface BlockReference extends Reference {
  /** The argument that holds it. */
  readonly attribute: Attribute;
  /** The types of the blocks around that argument. */
  readonly path: Path;
}

/** These name addresses that need not exist. */
const WITHOUT_REFERENCES = new Set(['terraform', 'moved', 'removed']);

/** What a top-level block refers to: not its own attributes in `ignore_changes`, keywords or iterators. */
export function blockReferences(
  top: Block,
  include: (attribute: Attribute) => boolean = () => true,
): BlockReference[] {
  const found: BlockReference[] = [];
  const visit = (block: Block, path: Path, iterators: readonly string[]): void => {
    const inner = block.type === 'dynamic' ? [...iterators, iteratorOf(block)] : iterators;
    for (const attribute of block.body.attributes.filter(include)) {
      const { name, value } = attribute;
      const isBare =
        valueMode([...path, name]) === 'bare' && name !== 'depends_on' && name !== 'replace_triggered_by';
      const bound = name === 'for_each' && block.type === 'dynamic' ? iterators : inner;
      for (const reference of isBare ? [] : references(value)) {
        if (!bound.includes(String(reference.steps[0]?.value))) found.push({ ...reference, attribute, path });
      }
    }
    for (const nested of block.body.blocks) visit(nested, [...path, nested.type], inner);
  };
  if (!WITHOUT_REFERENCES.has(top.type)) visit(top, [top.type], []);
  return found;
}

/** How many steps of a reference name the thing, before any instance key or attribute. */
export function addressLength(root: string | number | undefined): number {
  return root === 'data' || root === 'ephemeral' ? 3 : 2;
}
