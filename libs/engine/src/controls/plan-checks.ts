import { toCode, type Code } from './code/code';
import { addressesIn } from './code/references';
import { Compiler } from './compile/compiler';
import { anyOf, type Formula } from './compile/formula';
import type { ControlCheck } from './control-definition';
import type { ModuleView, ResourceBlock } from './module-view';

/** A precondition for one block; `true` where the code already meets it. */
export interface PlannedCheck {
  readonly resource: ResourceBlock;
  readonly condition: Formula;
  /** The condition without its exemption, from which inputs are traced; undefined for a forbidden resource. */
  readonly requirement: Code | undefined;
}

/** The resource's own precondition, then those of companions that must check themselves. */
export function planChecks(check: ControlCheck, resource: ResourceBlock, module: ModuleView): PlannedCheck[] {
  const compiler = new Compiler(resource, module);
  const requirement = check.require !== 'absent' && compiler.compile(check.require);
  const exempt = check.unless ? compiler.compile(check.unless) : false;
  if (exempt === true) return [{ resource, condition: true, requirement: toCode(true) }];
  const condition = anyOf([exempt, requirement]);
  // Later checks must not close a cycle through this one.
  for (const address of addressesIn(toCode(condition))) module.addressesUsedBy(resource.address).add(address);
  const delegated = compiler.delegated.map(({ companion, condition: settings }) => {
    const formula = new Compiler(companion, module).compile(settings);
    return { resource: companion, condition: formula, requirement: toCode(formula) };
  });
  const traced = check.require === 'absent' ? undefined : toCode(requirement);
  return [{ resource, condition, requirement: traced }, ...delegated];
}
