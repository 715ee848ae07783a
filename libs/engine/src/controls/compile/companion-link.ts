import { call, loop, named, NULL, object, variable, type Code } from '../code/code';
import { isSameCode } from '../code/one-line';
import { addressesIn, memberAt, referenceOf, referencesIn, usesName, withSteps } from '../code/references';
import { mapChildren, walkCode } from '../code/traverse';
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
  if (!link) return false;
  // Modules order two companions by taking the second's `bucket` from the first.
  const { address = '', rest = [] } = referenceOf(link) ?? {};
  const isSibling = !address.startsWith(`${resource.target.type}.`) && !siblings.has(address);
  const sibling = isSibling && ['id', via].includes(String(rest.at(-1)?.value)) && module.scope(address);
  if (sibling && isLinked(sibling, via, resource, module, siblings.add(address))) return true;
  const sources = usesName(link, 'each') ? [link, companion.argument('for_each') ?? NULL] : [link];
  const names = [via, 'name'].flatMap((name) => resource.scope.argument(name) ?? []);
  return (
    sources.some((code) => refersTo(code, resource, module)) ||
    names.some((name) => isSameCode(module.resolved(name), module.resolved(link)))
  );
}

function refersTo(code: Code, resource: ResourceBlock, module: ModuleView): boolean {
  const used = referencesIn(code).flatMap((reference) => addressesIn(module.resolved(reference)));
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
  const forEach = module.resolved(companion.argument('for_each') ?? NULL);
  const link = referenceOf(companion.argument(via) ?? NULL);
  if (forEach.kind !== 'object' || link?.address !== 'each.value' || instanceKey(resource.scope))
    return undefined;
  const own = forEach.items.filter(({ value }) =>
    refersTo(memberAt(value, link.rest) ?? value, resource, module),
  );
  return object(own.map(({ key }) => [key, null]));
}

/** `{ for k, v in X : k => VALUE }` without its values, which are where a `for_each` mostly reads the resource. */
export function withoutValues(forEach: Code): Code {
  return forEach.kind === 'for' && forEach.key?.kind === 'variable' ? { ...forEach, value: NULL } : forEach;
}

/** The key of the resource's instance that a companion's instance belongs to; undefined when any will do. */
export function linkedKey(
  companion: ArgumentScope,
  via: string,
  resource: ResourceBlock,
  module: ModuleView,
): Code | undefined {
  if (!instanceKey(resource.scope)) return undefined;
  const link = module.resolved(companion.argument(via) ?? NULL);
  const names = (node: Code | undefined): boolean =>
    !!node && referenceOf(node)?.address === resource.address;
  let key: Code | undefined;
  walkCode(link, (node) => {
    if (node.kind === 'index' && names(node.object)) key = node.key;
    else if (node.kind === 'call' && node.name === 'element' && names(node.args[0])) key = node.args[1];
    // A key inside a loop may use a name that only the loop binds.
    return node.kind !== 'for';
  });
  return (
    key ??
    (usesName(link, 'each') ? named('each.key') : usesName(link, 'count') ? named('count.index') : undefined)
  );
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
