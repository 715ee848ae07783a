import { sourceOf, type Block } from '@forkless/hcl';
import { EditError } from '../errors';
import { bodyOf, childOf, schemaOf, type BodySchema } from '../module/language-schema';
import { contentOf, type DeclaredBlock } from '../module/declared-block';
import { listEntry } from '../operations/change-list';
import { hasPath } from '../operations/read-path';
import { checkIgnorable } from '../operations/schema-check';
import { findAll } from '../operations/site';
import { IGNORE_CHANGES, type Path } from '../paths';
import type { Fault, Surroundings } from './fault';
import { metaProblem } from './meta-problems';
import { valueProblem } from './value-problems';
import { variableProblem } from './variable-problems';

/** What is wrong with a block's own arguments, whatever they refer to. */
export function bodyFaults(target: DeclaredBlock, around: Surroundings): Fault[] {
  const faults: Fault[] = [];
  const add = (subject: string, why: string | undefined) =>
    void (why && faults.push({ subject, why, isDoubtful: true }));
  const visit = (block: Block, path: Path, schema: BodySchema): void => {
    for (const item of block.body.items) {
      const name =
        item.kind === 'attribute' ? item.name : item.type === 'dynamic' ? (item.labels[0] ?? '') : item.type;
      const node = childOf(schema, name);
      if (!node && !schema.open) add(name, `it would have "${name}", which its type lacks. Correct the name`);
      if (item.kind === 'attribute') {
        const at = [...path, name];
        add(name, valueProblem(target, at, item, node) ?? metaProblem(target, at, item.value, around.module));
      }
      const content = item.kind === 'block' ? contentOf(item) : undefined;
      if (content) visit(content, [...path, name], bodyOf(node));
    }
    for (const [name, node] of Object.entries(schema.children)) {
      if (node.kind !== 'attribute' || !node.required) continue;
      const isSet = path.length === 0 ? hasPath(target, [name]) : findAll(block, [name]).length > 0;
      if (!isSet)
        add(name, `it would lack the required argument "${name}". Set that instead of leaving it out`);
    }
  };
  for (const { block } of target.layers) visit(block, [], schemaOf(target.kind, target.type, around.schemas));
  if (hasPath(target, ['count']) && hasPath(target, ['for_each'])) {
    faults.push({
      subject: 'count',
      why: 'it would have both count and for_each. Guard the edit with "unless: { has: ... }"',
    });
  }
  if (target.kind === 'variable') add('default', variableProblem(target));
  if (target.kind === 'resource') add('ignore_changes', ignoreProblem(target, around));
  return faults;
}

function ignoreProblem(target: DeclaredBlock, { schemas }: Surroundings): string | undefined {
  const { doc, block } = target.layerFor(IGNORE_CHANGES);
  const [list] = findAll(block, IGNORE_CHANGES);
  try {
    for (const item of list?.kind === 'tuple' ? list.items : []) {
      const { path, code } = listEntry(IGNORE_CHANGES, sourceOf(doc, item));
      if (!path) return `${code} cannot be ignored. Write a path without splats`;
      checkIgnorable(target, path, schemas);
    }
    return undefined;
  } catch (error) {
    if (error instanceof EditError) return error.message;
    throw error;
  }
}
