import { constantOf, NULL, toCode, type Code } from './code/code';
import { evaluate, type Lookup } from './code/evaluate';
import { UNKNOWN, type Value } from './code/functions';
import { oneLine } from './code/one-line';
import type { Caller, ModuleView, ResourceBlock } from './module-view';

/** How far up a chain of local module calls constants are followed. */
const MAX_CALL_DEPTH = 8;

/** Why no input can make the condition hold, as a phrase; undefined where one may. */
export function whyUnsatisfiable(
  condition: Code,
  resource: ResourceBlock,
  module: ModuleView,
): string | undefined {
  const fails = (lookup: Lookup): boolean =>
    evaluate(condition, lookup) === false &&
    evaluate(resource.scope.argument('count') ?? toCode(1), lookup) !== 0;
  if (fails(constants(module, undefined, 0))) return 'the module has no input for it';
  const caller = module.callers.find((candidate) => fails(constants(module, candidate, 0)));
  return caller && `the call ${caller.address} passes on no input for it`;
}

/** The locals of a module, and the variables that this caller fixes or leaves at their defaults. */
function constants(module: ModuleView, caller: Caller | undefined, depth: number): Lookup {
  const values = new Map<string, Value>();
  const above =
    caller && depth < MAX_CALL_DEPTH
      ? constants(caller.module, soleCaller(caller.module), depth + 1)
      : undefined;

  function variable(address: string): Value {
    const declaration = module.scope(address);
    if (!caller || !above || !declaration) return UNKNOWN;
    const passed = caller.module.scope(caller.address)?.argument(address.slice('var.'.length));
    const code = passed ?? declaration.argument('default');
    const value = code === undefined ? UNKNOWN : evaluate(code, above);
    // Optional attributes and `nullable` put defaults in place of what was passed.
    const isFilledIn =
      value === null
        ? constantOf(declaration.argument('nullable')) === false
        : oneLine(declaration.argument('type') ?? NULL).includes('optional(');
    return isFilledIn ? UNKNOWN : value;
  }

  function lookup(address: string): Value {
    if (!values.has(address)) {
      values.set(address, UNKNOWN);
      const local = module.local(address);
      if (local !== undefined) values.set(address, evaluate(local, lookup));
      else if (address.startsWith('var.')) values.set(address, variable(address));
    }
    return values.get(address) ?? null;
  }

  return lookup;
}

function soleCaller({ callers }: ModuleView): Caller | undefined {
  return callers.length === 1 ? callers[0] : undefined;
}
