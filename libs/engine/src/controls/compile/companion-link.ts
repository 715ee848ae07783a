import { sameCode, traversalOf, walk, type Expression } from '@forkless/hcl';
import {
  addressesIn,
  cut,
  operand,
  referencesIn,
  splitAddress,
  treeOf,
  usesName,
  type Code,
} from '../code/code';
import type { ModuleView, ResourceBlock } from '../module-view';
import { instanceKey } from './instances';
import type { Scope } from './scope';

/** Whether the companion's argument `via` names the resource: by a reference, or by the same name. */
export function isLinked(
  companion: Scope,
  via: string,
  resource: ResourceBlock,
  module: ModuleView,
): boolean {
  const link = companion.argument(via);
  if (link === undefined) return false;
  const sources = usesName(link, 'each') ? [link, companion.argument('for_each') ?? 'null'] : [link];
  const names = [via, 'name'].flatMap((name) => resource.scope.argument(name) ?? []);
  return (
    sources.some((code) => module.throughLocals(addressesIn(code)).has(resource.address)) ||
    names.some((name) => sameCode(name, link))
  );
}

/** The key of the resource's instance that a companion's instance belongs to; undefined when any will do. */
export function linkedKey(companion: Scope, via: string, resource: ResourceBlock): Code | undefined {
  if (instanceKey(resource.scope) === undefined) return undefined;
  const link = companion.argument(via) ?? 'null';
  const names = (node: Expression): boolean =>
    splitAddress(traversalOf(node) ?? []).address === resource.address;
  let key: Code | undefined;
  walk(treeOf(link), (node) => {
    if (node.kind === 'index' && names(node.object)) key = cut(link, node.key);
    else if (node.kind === 'call' && node.name === 'element' && node.args[0] && names(node.args[0])) {
      key = node.args[1] && cut(link, node.args[1]);
    }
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
