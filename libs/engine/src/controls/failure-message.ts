import { NULL, type Code } from './code/code';
import type { ControlDefinition } from './control-definition';
import type { ModuleView } from './module-view';
import { traceInputs, type Input } from './trace-inputs';

const MAX_NAMES = 5;
/** How far up a chain of local module calls inputs are followed. */
const MAX_CALL_DEPTH = 8;

export interface CheckSite {
  readonly module: ModuleView;
  /** The resource that holds the check. */
  readonly address: string;
  /** The resource that the control is about: `address`, unless that is its companion. */
  readonly subject: string;
  /** Undefined where the fix is not to create the resource. */
  readonly requirement: Code | undefined;
}

/** Fixed text: no value goes into it, so none can leak. */
export function failureMessage(
  control: ControlDefinition,
  site: CheckSite,
  controlsUrl: string | undefined,
): string {
  const sentences = [`Control '${control.id}': ${control.problem}.`, control.fix, inputSentence(site)];
  if (controlsUrl !== undefined) sentences.push(`See ${controlsUrl}/${control.id}`);
  return sentences.join(' ');
}

function inputSentence({ module, address, subject, requirement }: CheckSite): string {
  const own =
    requirement === undefined
      ? switchesOf(address, module)
      : withoutSwitches(traceInputs(requirement, address, module), subject, module);
  const [direct, root] = [names(own), names(atRoot(own, module, 0))];
  if (!direct || (!root && module.isNested))
    return 'No module input leads here: ask for a waiver, or add a rule that sets it.';
  if (!root) return `Only a direct call of ${module.dir} has an input for it: ${direct}.`;
  if (direct === root || module.isNested) return `Module input: ${root}.`;
  const variables = names(own.map((input) => ({ ...input, path: input.path.slice(0, 1) })));
  return `Module input: ${root}. In a direct call of ${module.dir}: ${variables}.`;
}

function switchesOf(address: string, module: ModuleView): Input[] {
  const block = module.scope(address);
  return traceInputs(block?.argument('count') ?? block?.argument('for_each') ?? NULL, address, module);
}

/** Leaves out the gates that decide whether the block exists at all: turning it off is no fix. */
function withoutSwitches(inputs: readonly Input[], address: string, module: ModuleView): Input[] {
  const switches = new Set(switchesOf(address, module).map(({ path }) => path.join('.')));
  return inputs.filter(({ gate, path }) => !gate || !switches.has(path.join('.')));
}

function atRoot(inputs: readonly Input[], module: ModuleView, depth: number): readonly Input[] {
  if (module.callers.length === 0 || depth === MAX_CALL_DEPTH) return inputs;
  return module.callers.flatMap(({ module: parent, address }) => {
    const passed = distinct(inputs).flatMap((input) => {
      const argument = parent.scope(address)?.argument(input.path[0] ?? '');
      return argument === undefined ? [] : traceInputs(argument, address, parent, input);
    });
    return atRoot(withoutSwitches(passed, address, parent), parent, depth + 1);
  });
}

function distinct(inputs: readonly Input[]): Input[] {
  return [...new Map(inputs.map((input) => [`${input.gate} ${input.path.join('.')}`, input])).values()];
}

/** The inputs that carry the value, then those that gate it, each by its most exact path. */
function names(inputs: readonly Input[]): string {
  const paths = distinct(inputs)
    .sort((a, b) => Number(a.gate) - Number(b.gate))
    .map(({ path }) => path.join('.').replace(/(\.\*)+$/, ''));
  const exact = [...new Set(paths)].filter((path) => !paths.some((other) => other.startsWith(`${path}.`)));
  const parentOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('.'), 0));
  const labels = exact.map((path) => {
    const parent = parentOf(path);
    const keys = exact
      .filter((other) => parentOf(other) === parent)
      .map((other) => other.slice(parent.length + 1));
    return parent && keys.length > 2 ? `\`${parent}\` (${keys.join(', ')})` : `\`${path}\``;
  });
  return [...new Set(labels)].slice(0, MAX_NAMES).join(', ').replaceAll('.*', '[*]');
}
