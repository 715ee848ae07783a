import type { ControlOverride } from './control-settings';
import type { ControlStep } from './resolved-policy';

export interface SelectableControl {
  readonly id: string;
  readonly severity: string;
  /** Whether the framework with this label has the control. */
  isIn(framework: string): boolean;
}

/** Whether an override is about the control, for some module and team. */
export const selectsControl = (
  { controls, severities, frameworks }: ControlOverride,
  control: SelectableControl,
): boolean =>
  (controls?.includes(control.id) ?? true) &&
  (severities?.some((severity) => severity === control.severity) ?? true) &&
  (frameworks?.some((label) => control.isIn(label)) ?? true);

/** What the steps say together: a later one wins, and a parameter that it sets to null is not given. */
export function foldSteps(steps: readonly ControlStep[]) {
  const params = new Map(steps.flatMap((step) => Object.entries(step.params ?? {})));
  return {
    mode: steps.findLast(({ mode }) => mode !== undefined)?.mode,
    fix: steps.findLast(({ fix }) => fix !== undefined)?.fix,
    params: Object.fromEntries([...params].filter(([, value]) => value !== null)),
  };
}
