import { toCode, type Code } from './code/code';
import { isSameCode } from './code/one-line';
import { addressesIn } from './code/references';
import { Compiler } from './compile/compiler';
import { allOf, anyOf, type Formula } from './compile/formula';
import { forEveryInstance, hasInstances } from './compile/instances';
import { assuming } from './compile/simplify';
import type { ControlCheck } from './control-definition';
import { isDeclaredElsewhere, wantedCompanions } from './control-params';
import type { ControlSettings } from './control-settings';
import type { ModuleView, ResourceBlock } from './module-view';

/** A check on one block; `true` where the code already meets it. */
export interface PlannedCheck {
  readonly resource: ResourceBlock;
  readonly condition: Formula;
  /** For advice: the condition, with what its companions check for themselves. */
  readonly outlook: Code;
  /** The outlook without its exemption, from which inputs are traced; undefined for a forbidden resource. */
  readonly requirement: Code | undefined;
  /** The types of companion that could meet it from outside the module. */
  readonly unseen?: readonly string[];
  /** It lets the resource pass for a companion that is only declared to exist. */
  readonly isDeclared?: boolean;
}

/** Whether the check's `unless`, or a waiver, lets the resource's instance off. */
export function exemptionOf(
  check: ControlCheck,
  compiler: Compiler,
  { exemptions = [] }: ControlSettings,
): Formula {
  return anyOf(
    [...(check.unless ? [check.unless] : []), ...exemptions].map((part) => compiler.exemption(part)),
  );
}

const inside = ({ scope }: ResourceBlock, formula: Formula): Formula =>
  assuming(hasInstances(scope), formula);

/** The resource's own check, then those of companions that must check themselves. */
export function planChecks(
  check: ControlCheck,
  resource: ResourceBlock,
  module: ModuleView,
  settings: ControlSettings,
): PlannedCheck[] {
  const wanted = check.require === 'absent' ? [] : wantedCompanions(check.require);
  const isElsewhere = isDeclaredElsewhere(settings) && wanted.length > 0;
  const compiler = new Compiler(resource, module, { isElsewhere });
  const requirement = check.require !== 'absent' && inside(resource, compiler.compile(check.require));
  const exempt = inside(resource, exemptionOf(check, compiler, settings));
  if (exempt === true)
    return [{ resource, condition: true, outlook: toCode(true), requirement: toCode(true) }];
  const condition = anyOf([exempt, requirement]);
  // Later checks must not close a cycle through this one.
  if (settings.mode !== 'warn')
    for (const address of addressesIn(toCode(condition)))
      module.addressesUsedBy(resource.address).add(address);
  // A companion cannot tell which instance it belongs to, so it is let off where all of them are.
  const allExempt = exempt !== false && forEveryInstance(resource.scope, exempt);
  const delegated = compiler.delegated.map(({ companion, condition: own }) => {
    const formula = inside(companion, new Compiler(companion, module).compile(own));
    const unlessExempt = anyOf([allExempt, formula]);
    return {
      resource: companion,
      condition: unlessExempt,
      outlook: toCode(unlessExempt),
      requirement: toCode(formula),
    };
  });
  const whole = allOf([
    requirement,
    ...delegated.map((part) => forEveryInstance(part.resource.scope, part.condition)),
  ]);
  const traced = check.require === 'absent' ? undefined : toCode(inside(resource, whole));
  const isDeclared =
    isElsewhere &&
    check.require !== 'absent' &&
    !isSameCode(
      toCode(requirement),
      toCode(inside(resource, new Compiler(resource, module).compile(check.require))),
    );
  const unseen = isElsewhere ? [] : [...new Set(wanted.map(({ companion }) => companion))];
  return [
    { resource, condition, outlook: toCode(anyOf([exempt, whole])), requirement: traced, unseen, isDeclared },
    ...delegated,
  ];
}
