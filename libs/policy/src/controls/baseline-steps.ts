import type { ControlDefinition, Remedy } from '@forkless/engine';
import type { ControlOverride, ControlStep } from '@forkless/model';
import type { FrameworkControls, FrozenBaseline } from '../model';
import { type Members, saysSomething, stepsOf } from './steps';

/** Whether one of the frameworks has had the control since its release. */
export const isOriginal = (id: string, frameworks: readonly FrameworkControls[]): boolean =>
  frameworks.some(({ controls, joined = [] }) => controls.includes(id) && !joined.includes(id));

export const isListed = ({ config, frozen }: FrozenBaseline, id: string): boolean =>
  config.controls.includes(id) || frozen.frameworks.some(({ controls }) => controls.includes(id));

export const frozenMembers =
  ({ frozen }: FrozenBaseline): Members =>
  (label) =>
    frozen.selected?.find((other) => other.label === label)?.controls;

export function frozenRemedy(baseline: FrozenBaseline | null, id: string): Remedy | undefined {
  const remedies = baseline?.frozen.remedies ?? {};
  return Object.hasOwn(remedies, id) ? remedies[id] : undefined;
}

/** All that a Baseline says of a control. `overrides` are those of its own that bear on the caller. */
export function baselineSteps(
  baseline: FrozenBaseline,
  overrides: readonly ControlOverride[],
  control: ControlDefinition,
): ControlStep[] {
  const { config, frozen } = baseline;
  const { id } = control;
  const blocksByDefault = config.controls.includes(id) || isOriginal(id, frozen.frameworks);
  const mode = config.control_mode ?? (blocksByDefault ? 'block' : undefined);
  const remedy = frozenRemedy(baseline, id);
  const steps: ControlStep[] = [
    // To block in general binds nobody to a control that the Baseline does not require.
    { mode: mode === 'warn' || isListed(baseline, id) ? mode : undefined, fix: config.fix || undefined },
    ...stepsOf(overrides, remedy ? { ...control, remedy } : control, frozenMembers(baseline)),
  ];
  // A remedy that came after the snapshot waits for the next Enforce.
  return steps.map((step) => (remedy ? step : { ...step, fix: undefined })).filter(saysSomething);
}
