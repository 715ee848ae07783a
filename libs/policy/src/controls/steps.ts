import { type ControlDefinition, controlParams } from '@forkless/engine';
import {
  type ControlOverride,
  type ControlSettingsConfig,
  type ControlStep,
  selectsControl,
} from '@forkless/model';
import { covers, sortedSet } from '../library';
import type { ControlCatalog } from '../model';
import { coversTeams } from '../teams';

/** The controls of the framework that an override's `frameworks` names. */
export type Members = (label: string) => readonly string[] | undefined;

export const liveMembers =
  ({ frameworks }: ControlCatalog): Members =>
  (label) =>
    frameworks.get(label)?.controls;

export const selects = (override: ControlOverride, { id, severity }: ControlDefinition, members: Members) =>
  selectsControl(override, { id, severity, isIn: (label) => members(label)?.includes(id) ?? false });

/** The overrides for one caller. Those that match the downloaded module reach all that it calls. */
export function overridesFor(
  { control_overrides: overrides = [] }: ControlSettingsConfig,
  module: string | null,
  teams: readonly string[],
): ControlOverride[] {
  return overrides
    .filter((override) => coversTeams(override.teams, teams))
    .map(({ modules, ...rest }) =>
      !modules || (module !== null && covers(modules, module))
        ? rest
        : { ...rest, modules: sortedSet(modules) },
    );
}

export function stepsOf(
  overrides: readonly ControlOverride[],
  control: ControlDefinition,
  members: Members,
): ControlStep[] {
  return overrides
    .filter((override) => selects(override, control, members))
    .map(({ modules, mode, fix, params }) => {
      const declared = Object.entries(params ?? {}).filter(([name]) =>
        Object.hasOwn(controlParams(control), name),
      );
      return { modules, mode, fix, params: declared.length > 0 ? Object.fromEntries(declared) : undefined };
    });
}

export const saysSomething = ({ mode, fix, params }: ControlStep): boolean =>
  (mode ?? fix ?? params) !== undefined;
