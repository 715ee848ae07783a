import { call, object, toCode, tuple, type Code } from '../code/code';
import { referenceOf, rootOf } from '../code/references';
import type { ModuleView } from '../module-view';

const PLACEHOLDER = 'new';

/**
 * The code with fixed text in place of each id of the module's resources, which would make all of it unknown at plan.
 * No such value is a wildcard, so a search for wildcards finds the same.
 */
export function withoutNewIds(code: Code, module: ModuleView): Code {
  const isId = (value: Code): boolean => isResourceId(module.resolved(value), module);
  if (isId(code)) return toCode(PLACEHOLDER);
  if (code.kind === 'tuple') return tuple(code.items.map((item) => withoutNewIds(item, module)));
  if (code.kind === 'template') {
    const parts = code.parts.map((part) => (typeof part !== 'string' && isId(part) ? PLACEHOLDER : part));
    return parts.every((part) => typeof part === 'string') ? toCode(parts.join('')) : { ...code, parts };
  }
  const [path, variables] = code.kind === 'call' && code.name === 'templatefile' ? code.args : [];
  if (!path || variables?.kind !== 'object') return code;
  return call(
    'templatefile',
    path,
    object(variables.items.map(({ key, value }) => [key, isId(value) ? PLACEHOLDER : value])),
  );
}

function isResourceId(code: Code, module: ModuleView): boolean {
  const { address = '', rest = [] } = referenceOf(code) ?? {};
  return (
    module.resources(rootOf(address)).length > 0 &&
    rest.every(({ node }) => node.kind !== 'splat') &&
    module.knowledge?.isGeneratedId(String(rest.at(-1)?.value)) === true
  );
}
