import type { ControlDefinition, Remedy } from '@forkless/engine';
import type { ControlOverride } from '@forkless/model';
import type { ControlCatalog, FrozenBaseline } from '../model';
import { frozenMembers, frozenRemedy, isListed } from './baseline-steps';
import { endsSomewhere, type Switch } from './coverage';
import { selects } from './steps';

/** How one Baseline fixes one control. */
export interface Fixing {
  readonly remedy: Remedy;
  /** Otherwise it reaches only those who choose a framework's host. */
  readonly everyHost: boolean;
  readonly overrides: readonly ControlOverride[];
}

export const fixIsOn: Switch = ({ fix }) => fix;

/** The overrides that select the control, after one that stands for the Baseline's own `fix`. */
export const selecting = (baseline: FrozenBaseline, control: ControlDefinition): ControlOverride[] => [
  { fix: baseline.config.fix },
  ...(baseline.config.control_overrides ?? []).filter((override) =>
    selects(override, control, frozenMembers(baseline)),
  ),
];

export const lackedParams = ({ params }: Remedy, overrides: readonly ControlOverride[]): string[] =>
  Object.entries(params).flatMap(([name, param]) => {
    const isGiven: Switch = (override) =>
      override.params?.[name] === undefined ? undefined : override.params[name] !== null;
    return param.default === undefined && !endsSomewhere(overrides, [], isGiven) ? name : [];
  });

/** Undefined if the remedy runs for no caller. */
export function fixingOf(
  catalog: ControlCatalog,
  baseline: FrozenBaseline | null,
  control: ControlDefinition,
): Fixing | undefined {
  const remedy = frozenRemedy(baseline, control.id);
  if (!baseline || !remedy) return undefined;
  const everyHost = isListed(baseline, control.id);
  const isHosted = () =>
    [...catalog.frameworks.values()].some(({ controls }) => controls.includes(control.id));
  const overrides = selecting(baseline, control);
  const runs = endsSomewhere(overrides, [], fixIsOn) && lackedParams(remedy, overrides).length === 0;
  return runs && (everyHost || (!baseline.config.own_host_only && isHosted()))
    ? { remedy, everyHost, overrides }
    : undefined;
}
