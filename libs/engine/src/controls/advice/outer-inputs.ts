import { NULL, type Code } from '../code/code';
import type { ModuleView } from '../module-view';
import type { CallPath } from './call-path';
import { traceInputs, type Input } from './trace-inputs';

/** The outermost module's inputs that `requirement`, written in the block `address`, depends on. */
export function inputsBehind(requirement: Code, address: string, subject: string, path: CallPath): Input[] {
  return outermost(
    withoutSwitches(traceInputs(requirement, address, path.module), subject, path.module),
    path,
  );
}

/** The outermost module's inputs that decide whether the block exists. */
export function inputsCreating(address: string, path: CallPath): Input[] {
  return outermost(switchesOf(address, path.module), path);
}

const knownSwitches = new WeakMap<ModuleView, Map<string, Input[]>>();

function switchesOf(address: string, module: ModuleView): Input[] {
  const known = knownSwitches.get(module) ?? new Map<string, Input[]>();
  const block = module.scope(address);
  const switches =
    known.get(address) ??
    traceInputs(block?.argument('count') ?? block?.argument('for_each') ?? NULL, address, module);
  knownSwitches.set(module, known.set(address, switches));
  return switches;
}

/** Leaves out the gates that decide whether the block exists at all: turning it off is no cure. */
function withoutSwitches(inputs: readonly Input[], address: string, module: ModuleView): Input[] {
  const switches = new Set(switchesOf(address, module).map(({ path }) => path.join('.')));
  return inputs.filter(({ gate, path }) => !gate || !switches.has(path.join('.')));
}

function outermost(inputs: readonly Input[], { above }: CallPath): Input[] {
  const distinct = [
    ...new Map(inputs.map((input) => [`${input.gate} ${input.path.join('.')}`, input])).values(),
  ];
  if (!above) return distinct;
  const { module, address } = above.caller;
  const passed = distinct.flatMap((input) => {
    const argument = module.scope(address)?.argument(input.path[0] ?? '');
    return argument ? traceInputs(argument, address, module, input) : [];
  });
  return outermost(withoutSwitches(passed, address, module), above.path);
}
