import { call, loop, NULL, variable, type Code } from '../code/code';
import { addressesIn, referenceOf, usesName, withSteps } from '../code/references';
import { mapChildren } from '../code/traverse';
import type { ModuleView, ResourceBlock } from '../module-view';

/** `{ for k, v in X : k => VALUE }` without its values, which are where a `for_each` mostly reads the resource. */
export function withoutValues(forEach: Code): Code {
  return forEach.kind === 'for' && forEach.key?.kind === 'variable' ? { ...forEach, value: NULL } : forEach;
}

/**
 * A companion's `count` or `for_each` with the resource itself, as in `for_each = aws_s3_bucket.this`, replaced
 * by a collection of the same keys. A use of the resource's attributes is left, for the caller to refuse;
 * so is a local that is used twice, since inlining each use could double the code at every step.
 */
export function withoutResource(code: Code, resource: ResourceBlock, module: ModuleView): Code {
  const [forEach, count, k] = [
    resource.scope.argument('for_each'),
    resource.scope.argument('count'),
    variable('k'),
  ];
  const standIn = forEach
    ? loop({ keyName: 'k', valueName: 'v', collection: forEach, key: k, value: k })
    : count && call('range', count);
  const inlined = new Set<string>();

  function replaced(node: Code, isCounted: boolean): Code {
    if (readsLoopValue(node, resource.address)) return node;
    const reference = referenceOf(node);
    if (!reference)
      return mapChildren(node, (child) => replaced(child, node.kind === 'call' && node.name === 'length'));
    const { address, rest } = reference;
    const isWhole = rest.length === 0 || (isCounted && rest[0]?.node.kind === 'splat');
    if (address === resource.address && isWhole && standIn) return standIn;
    const local = !inlined.has(address) && module.reaches(address, resource.address) && module.local(address);
    if (!local) return node;
    inlined.add(address);
    return withSteps(replaced(local, false), rest);
  }

  return replaced(code, false);
}

/** Whether a `for` over the resource picks or keys its instances by their attributes. */
function readsLoopValue(code: Code, address: string): boolean {
  if (code.kind !== 'for' || !addressesIn(code.collection).includes(address)) return false;
  const parts = [code.key, code.condition, code.value.kind === 'variable' ? undefined : code.value];
  return parts.some((part) => part && usesName(part, code.valueName));
}
