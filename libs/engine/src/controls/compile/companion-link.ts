import { sameCode, traversalOf, walk, type Expression } from '@forkless/hcl';
import {
  addressesIn,
  cut,
  memberAt,
  operand,
  referencesIn,
  splitAddress,
  treeOf,
  usesName,
  type Code,
} from '../code/code';
import type { ModuleView, ResourceBlock } from '../module-view';
import { instanceKey } from './instances';
import type { ArgumentScope } from './scope';

/** Whether the companion's argument `via` names the resource: by a reference, by the same name, or through a sibling. */
export function isLinked(
  companion: ArgumentScope,
  via: string,
  resource: ResourceBlock,
  module: ModuleView,
  siblings = new Set<string>(),
): boolean {
  const link = companion.argument(via);
  if (link === undefined) return false;
  // Modules order two companions by taking the second's `bucket` from the first.
  const { address, rest } = splitAddress(traversalOf(treeOf(link)) ?? []);
  const isSibling = !address.startsWith(`${resource.target.type}.`) && !siblings.has(address);
  const sibling = isSibling && ['id', via].includes(String(rest.at(-1)?.value)) && module.scope(address);
  if (sibling && isLinked(sibling, via, resource, module, siblings.add(address))) return true;
  const sources = usesName(link, 'each') ? [link, companion.argument('for_each') ?? 'null'] : [link];
  const names = [via, 'name'].flatMap((name) => resource.scope.argument(name) ?? []);
  return (
    sources.some((code) => refersTo(code, resource, module)) ||
    names.some((name) => sameCode(module.resolved(name), module.resolved(link)))
  );
}

function refersTo(code: Code, resource: ResourceBlock, module: ModuleView): boolean {
  const used = referencesIn(code).flatMap((reference) => addressesIn(module.resolved(cut(code, reference))));
  return module.throughLocals(used).has(resource.address);
}

/**
 * Of a `for_each` that lists resources one by one, as in `{ a = aws_s3_bucket.a.id, b = aws_s3_bucket.b.id }`,
 * the keys that are this resource's. Undefined for any other `for_each`.
 */
export function listedKeys(
  companion: ArgumentScope,
  via: string,
  resource: ResourceBlock,
  module: ModuleView,
): Code | undefined {
  const code = module.resolved(companion.argument('for_each') ?? 'null');
  const tree = treeOf(code);
  const { address, rest } = splitAddress(traversalOf(treeOf(companion.argument(via) ?? 'null')) ?? []);
  if (tree.kind !== 'object' || address !== 'each.value' || instanceKey(resource.scope) !== undefined)
    return undefined;
  const own = tree.items.filter(({ value }) =>
    refersTo(memberAt(cut(code, value), rest) ?? cut(code, value), resource, module),
  );
  return `{ ${own.map(({ key }) => `${cut(code, key)} = null`).join(', ')} }`;
}

/** `{ for k, v in X : k => VALUE }` without its values, which are where a `for_each` mostly reads the resource. */
export function withoutValues(forEach: Code): Code {
  const tree = treeOf(forEach);
  if (tree.kind !== 'for' || tree.key?.kind !== 'variable') return forEach;
  return `${forEach.slice(0, tree.value.start)}null${forEach.slice(tree.value.end)}`;
}

/** The key of the resource's instance that a companion's instance belongs to; undefined when any will do. */
export function linkedKey(
  companion: ArgumentScope,
  via: string,
  resource: ResourceBlock,
  module: ModuleView,
): Code | undefined {
  if (instanceKey(resource.scope) === undefined) return undefined;
  const link = module.resolved(companion.argument(via) ?? 'null');
  const names = (node: Expression): boolean =>
    splitAddress(traversalOf(node) ?? []).address === resource.address;
  let key: Code | undefined;
  walk(treeOf(link), (node) => {
    if (node.kind === 'index' && names(node.object)) key = cut(link, node.key);
    else if (node.kind === 'call' && node.name === 'element' && node.args[0] && names(node.args[0])) {
      key = node.args[1] && cut(link, node.args[1]);
    }
    // A key inside a loop may use a name that only the loop binds.
    return node.kind !== 'for';
  });
  return key ?? (usesName(link, 'each') ? 'each.key' : usesName(link, 'count') ? 'count.index' : undefined);
}

/**
 * A companion's `count` or `for_each` with the resource itself, as in `for_each = aws_s3_bucket.this`, replaced
 * by a collection of the same keys. A use of the resource's attributes is left, for the caller to refuse;
 * so is a local that is used twice, since inlining each use could double the code at every step.
 */
export function withoutResource(
  code: Code,
  resource: ResourceBlock,
  module: ModuleView,
  inlined = new Set<string>(),
): Code {
  const [forEach, count] = [resource.scope.argument('for_each'), resource.scope.argument('count')];
  const standIn = forEach === undefined ? count && `range(${count})` : `{ for k, v in ${forEach} : k => k }`;
  if (readsLoopValue(code, resource.address)) return code;
  return referencesIn(code).reduceRight((result, { steps, start, end }) => {
    const { address, rest } = splitAddress(steps);
    const local =
      !inlined.has(address) && module.reaches(address, resource.address) ? module.local(address) : undefined;
    const isWhole =
      rest.length === 0 || (rest[0]?.kind === 'splat' && code.slice(0, start).endsWith('length('));
    if (address === resource.address && isWhole && standIn)
      return result.slice(0, start) + standIn + result.slice(end);
    if (local === undefined) return result;
    const expanded = operand(withoutResource(local, resource, module, inlined.add(address)));
    return result.slice(0, start) + expanded + result.slice(rest[0]?.start ?? end);
  }, code);
}

/** Whether a `for` over the resource picks or keys its instances by their attributes. */
function readsLoopValue(code: Code, address: string): boolean {
  let reads = false;
  walk(treeOf(code), (node) => {
    if (node.kind !== 'for' || !addressesIn(cut(code, node.collection)).includes(address)) return;
    const parts = [node.key, node.condition, node.value.kind === 'variable' ? undefined : node.value];
    reads ||= parts.some((part) => part && usesName(cut(code, part), node.valueName));
  });
  return reads;
}
