import { type Verdict, VERDICTS_WORST_FIRST } from '../../model/outcomes';
import { isCallerInput } from '../../module/caller-input-name';
import { toCode } from '../code/code';
import { UNKNOWN, type Value } from '../code/functions';
import { forEveryInstance, hasInstances } from '../compile/instances';
import type { ModuleView } from '../module-view';
import type { PlannedCheck } from '../plan-checks';
import { CallPath, type Given } from './call-path';
import { curesAmong, sureSwitches, type Cure } from './cures';
import { inputNames } from './input-names';
import { inputsBehind, inputsCreating } from './outer-inputs';

const DEFAULTS: ReadonlyMap<string, Value> = new Map();

/** What a user can do about one check, as far as the code tells. */
export interface Advice {
  readonly verdict: Verdict;
  /** The inputs of the module that a user calls which cure a violation, the likeliest first. */
  readonly inputs: readonly string[];
  readonly together: boolean;
  /** The same for a direct call of a submodule. */
  readonly directInputs: readonly string[];
  /** Why no input can meet the check, as a phrase. */
  readonly deadEnd: string | undefined;
}

export const worstOf = (verdicts: readonly Verdict[]): Verdict | undefined =>
  VERDICTS_WORST_FIRST.find((verdict) => verdicts.includes(verdict));

/** `subject` is the resource that the control is about: the checked one, unless that is its companion. */
export function advise(check: PlannedCheck, subject: string, module: ModuleView): Advice {
  const paths = CallPath.to(module);
  const direct = module.callers.length > 0 ? new CallPath(module) : undefined;
  const cures = paths.map((path) => cureOn(path, check, subject));
  const stuck = [direct ?? [], paths].flat().find((path) => isDeadEnd(path, check));
  const inputs = inputNames(cures.flatMap((cure) => cure.inputs));
  const byDefault = worstOf(paths.map((path) => verdictOn(path, check))) ?? 'satisfied';
  return {
    verdict: stuck || (byDefault === 'needs_input' && inputs.length === 0) ? 'dead_end' : byDefault,
    inputs,
    together: cures.every(({ together }) => together),
    directInputs: direct && !module.isNested ? inputNames(cureOn(direct, check, subject).inputs) : [],
    deadEnd:
      stuck &&
      (stuck.above
        ? `the call ${stuck.above.caller.address} passes on no input for it`
        : 'the module has no input for it'),
  };
}

/** Whether the block and the calls above it have instances. */
function isCreated(path: CallPath, address: string, given: Given): Value {
  const block = path.module.scope(address);
  const own = block ? path.estimate(toCode(hasInstances(block)), given) : UNKNOWN;
  const above = path.above ? isCreated(path.above.path, path.above.caller.address, given) : true;
  return own === false || above === false ? false : own === true && above === true ? true : UNKNOWN;
}

function isDeadEnd(path: CallPath, { resource, outlook }: PlannedCheck): boolean {
  return path.estimate(outlook, 'any') === false && isCreated(path, resource.address, 'any') !== false;
}

function verdictOn(path: CallPath, { resource, outlook }: PlannedCheck): Verdict {
  if (isCreated(path, resource.address, DEFAULTS) === false) return 'satisfied';
  const forOne = path.estimate(outlook, DEFAULTS);
  const holds =
    forOne === UNKNOWN ? path.estimate(toCode(forEveryInstance(resource.scope, outlook)), DEFAULTS) : forOne;
  return holds === true ? 'satisfied' : holds === false ? 'needs_input' : 'decided_at_plan';
}

export function cureOn(
  path: CallPath,
  { resource, requirement, unseen }: PlannedCheck,
  subject: string,
): Cure {
  const switches = inputsCreating(resource.address, path);
  if (!requirement) return { inputs: switches, together: false };
  if (path.estimate(requirement, 'any') === false) return { inputs: [], together: false };
  // A check fails only once its resource is switched on.
  const isOff = isCreated(path, resource.address, DEFAULTS) === false;
  const base = new Map(
    isOff ? switches.map(({ path: [name = ''] }): [string, Value] => [name, UNKNOWN]) : [],
  );
  const inputs = inputsBehind(requirement, resource.address, subject, path);
  const open = inputs.filter(({ path: [name = ''] }) => !isCallerInput(name));
  const hasCompanion = resource.address !== subject || (unseen?.length ?? 0) > 0;
  const wantsSwitch = hasCompanion && path.estimate(requirement, base) !== true;
  const sure = wantsSwitch ? sureSwitches(open, requirement, path, base) : [];
  return sure.length > 0 ? { inputs: sure, together: false } : curesAmong(open, requirement, path, base);
}
