import { HclSyntaxError, setAttribute } from '@forkless/hcl';
import { EditError } from '../../errors';
import type { ControlResult } from '../../model/outcomes';
import type { PatchRequest } from '../../model/patch';
import { addressOf } from '../../module/declared-block';
import type { ModuleDir } from '../../module/module-dir';
import type { TopBlock } from '../../module/top-block';
import { toCode } from '../code/code';
import { isSameCode } from '../code/one-line';
import { printArgument } from '../code/print';
import { addressesIn } from '../code/references';
import { Compiler } from '../compile/compiler';
import type { Formula } from '../compile/formula';
import { hasInstances } from '../compile/instances';
import { assuming } from '../compile/simplify';
import type { Companion } from '../condition';
import { companionsIn, wantedCompanions } from '../control-params';
import { ModuleView, type LocalCall } from '../module-view';
import { callerInputsFor, isDeclared } from './caller-inputs';
import type { Named } from './namings';

/** Modules may call each other in a ring. */
const MAX_DEPTH = 4;

/** Each block that was written, and what was done to it. */
type Edited = Map<TopBlock, string>;

/**
 * A check cannot read the module that calls its own. So where a caller in the package makes a companion, or has another
 * module make it, the called module gets an input, and the call says in it whether the companion is made.
 * Returns what adds these changes to a control's result, once the files are rendered.
 */
export function tellModulesOfCompanions(
  { controls = [], controlSettings }: Pick<PatchRequest, 'controls' | 'controlSettings'>,
  modules: readonly ModuleDir[],
): (result: ControlResult) => ControlResult {
  if (controls.length === 0 || modules.every(({ calls }) => calls.length === 0)) return (result) => result;
  const edited = new Map<string, Edited>();
  const views = ModuleView.of(modules, []);
  for (const { id, checks } of controls.toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
    const own: Edited = new Map();
    edited.set(id, own);
    for (const { resource: types, require, unless } of checks) {
      const asked = [unless, require].flatMap((part) =>
        part && part !== 'absent' ? companionsIn(part) : [],
      );
      // A remedy must know of any companion, since a second one would fight it.
      const isFixed = controlSettings?.get(id)?.fix === true && require !== 'absent';
      const bare = isFixed ? wantedCompanions(require).map((each) => ({ ...each, has: undefined })) : [];
      for (const wanted of [...asked, ...bare])
        for (const module of views.filter(({ calledBy }) => calledBy.length > 0))
          for (const resource of types.flatMap((type) => module.resources(type)))
            tell(module, resource, wanted, own);
    }
  }
  return (result) => {
    const changes = [...(edited.get(result.control) ?? [])].map(([{ file, block, line }, action]) => ({
      file,
      address: addressOf(block),
      line,
      action,
    }));
    return result.outcome === 'failed' ? result : { ...result, changes: [...result.changes, ...changes] };
  };
}

function tell(module: ModuleView, resource: Named, wanted: Companion, edited: Edited, depth = 0): void {
  if (depth >= MAX_DEPTH) return;
  for (const input of callerInputsFor(resource, wanted, module)) {
    const answers = module.calledBy.map((call) => {
      const called = { ...call.block, output: input.output };
      tell(call.caller, called, wanted, edited, depth + 1);
      return { call, answer: answerOf(call, called, wanted) };
    });
    if (!module.scope(`var.${input.name}`) && answers.some(({ answer }) => answer !== false)) {
      const comment = '# Forkless sets this where another module of the package makes the companion.';
      const body = 'description = "Leave this unset."\ntype = bool\ndefault = false';
      const added = module.module.addBlock(
        resource.target.base,
        `${comment}\nvariable "${input.name}" {\n${body}\n}`,
      );
      edited.set(added, 'added an input for its callers in the package');
    }
    if (isDeclared(input, module))
      for (const { call, answer } of answers) pass(call, input.name, answer, edited);
  }
}

/** What cannot be told is no companion. */
function answerOf({ block, caller }: LocalCall, called: Named, wanted: Companion): Formula {
  try {
    return assuming(
      hasInstances(block.scope),
      new Compiler(called, caller, { isStrict: true }).compile(wanted),
    );
  } catch (error) {
    if (error instanceof EditError || error instanceof HclSyntaxError || error instanceof RangeError)
      return false;
    throw error;
  }
}

function pass({ block, caller }: LocalCall, name: string, answer: Formula, edited: Edited): void {
  const code = toCode(answer);
  if (isSameCode(block.scope.argument(name) ?? toCode(false), code)) return;
  const layer = block.target.layerFor(name);
  layer.edit(setAttribute(layer.doc, layer.block, name, printArgument(code, layer.doc, 1, name)));
  edited.set(layer, 'said whether a companion is made');
  // Later answers must not close a cycle through this one.
  for (const address of addressesIn(code)) caller.addressesUsedBy(block.address).add(address);
}
