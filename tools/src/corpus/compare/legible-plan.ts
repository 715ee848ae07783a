import { type PlanJson, type PlannedModule, rootExpressions, type Values } from './plan-json';

const isNested = (value: unknown): value is Values[] =>
  Array.isArray(value) && value.some((item) => typeof item === 'object' && item !== null);

/** Trivy 0.70 writes HCL that it cannot parse for a block within a block, unless it has the outer one's expressions. */
function dropInnerBlocks(values: Values, expressions: Values): void {
  for (const [key, blocks] of Object.entries(values)) {
    if (!isNested(blocks)) continue;
    const written = expressions[key];
    for (const [index, block] of blocks.entries()) {
      if (Array.isArray(written)) dropInnerBlocks(block, (written[index] ?? {}) as Values);
      else for (const name of Object.keys(block)) if (isNested(block[name])) block[name] = null;
    }
  }
}

/** Nor can it parse what it writes for a list's unknown item, which is null here. */
const withoutUnknownItems = (_key: string, value: unknown): unknown =>
  Array.isArray(value) ? value.filter((item) => item !== null) : value;

function nameInstances({ resources = [], child_modules: children = [] }: PlannedModule): void {
  const names = resources.map(({ type, name }) => `${type}.${name}`);
  for (const [index, resource] of resources.entries()) {
    const isShared = names.filter((name) => name === names[index]).length > 1;
    if (isShared) resource.name += `_instance_${index}`;
  }
  children.forEach(nameInstances);
}

/** A copy that trivy can parse, and in which the instances of one block have names of their own. */
export function legiblePlan(plan: PlanJson): PlanJson {
  const copy = JSON.parse(JSON.stringify(plan, withoutUnknownItems)) as PlanJson;
  nameInstances(copy.planned_values.root_module);
  for (const { address, change } of copy.resource_changes)
    dropInnerBlocks(change.after ?? {}, rootExpressions(plan, address));
  return copy;
}
