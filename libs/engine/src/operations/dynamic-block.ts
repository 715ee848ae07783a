import {
  embeddable,
  findAttribute,
  references,
  replaceExpression,
  sourceOf,
  type Block,
  type Range,
} from '@forkless/hcl';
import type { SchemaNode } from '../model/provider-schemas';
import { bodyOf, childOf, type BodySchema } from '../module/language-schema';
import { contentOf } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import type { Path } from '../paths';
import { iteratorOf } from './read-path';
import { selectBlocks } from './site';

const occursOnce = (node: SchemaNode | undefined) =>
  node?.kind === 'block' && (node.nesting === 'single' || node.maxItems === 1);

function mayBeAbsent(block: Block): boolean {
  const forEach = block.type === 'dynamic' ? findAttribute(block.body, 'for_each')?.value : undefined;
  return forEach !== undefined && !(forEach.kind === 'tuple' && forEach.items.length > 0);
}

/** The outermost blocks on a path that can occur once, but that `dynamic` may leave out. */
export function optionalParents(parent: Block, path: Path, schema: BodySchema): Block[] {
  const node = childOf(schema, path[0] ?? '');
  const { blocks, rest } = selectBlocks(parent, path);
  if (rest.length === 0) return [];
  if (occursOnce(node) && blocks.every(mayBeAbsent)) return [...blocks];
  return blocks.flatMap((block) => {
    const content = contentOf(block);
    return content ? optionalParents(content, rest, bodyOf(node)) : [];
  });
}

/**
 * Modules wrap optional blocks, such as `timeouts`, in `dynamic`, where a written value would count only when the
 * caller asks for the block. This generates the block always; its other arguments are null when it was not asked for.
 */
export function generateAlways(layer: TopBlock, path: Path, schema: BodySchema): void {
  const [dynamic, ...others] = optionalParents(layer.block, path, schema);
  const content = dynamic && contentOf(dynamic);
  const forEach = dynamic && findAttribute(dynamic.body, 'for_each');
  if (!content || !forEach || others.length > 0 || content.body.blocks.length > 0) return;
  const iterator = iteratorOf(dynamic);
  const { attributes } = content.body;
  const usesKey = attributes
    .flatMap(({ value }) => references(value))
    .some(({ steps }) => steps[0]?.value === iterator && steps[1]?.value !== 'value');
  if (usesKey) return;
  const { doc } = layer;
  const code = (range: Range) => embeddable(sourceOf(doc, range));
  layer.edit([
    ...replaceExpression(doc, forEach.value, `[one([for item in (${code(forEach.value)}) : item])]`),
    ...attributes.flatMap(({ value }) =>
      replaceExpression(doc, value, `${iterator}.value == null ? null : ${code(value)}`),
    ),
  ]);
}
