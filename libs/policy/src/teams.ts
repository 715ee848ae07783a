import type { ControlSettingsConfig } from '@forkless/model';
import { covers } from './library';
import type { OrganizationPolicy } from './model';

/** Without globs, every caller is covered. With any, even `*`, a caller who has no team is not. */
export const coversTeams = (globs: readonly string[] | undefined, teams: readonly string[] = []): boolean =>
  globs === undefined || teams.some((team) => covers(globs, team));

/** The globs by which a Baseline or ruleset selects teams. */
export const teamGlobsIn = (config: ControlSettingsConfig | undefined): string[] =>
  config?.control_overrides?.flatMap(({ teams = [] }) => teams) ?? [];

/** Whether being in this team can change what a download gets. */
export function selectsTeam({ baseline, rulesets, waivers }: OrganizationPolicy, team: string): boolean {
  const overridden = [baseline?.config, ...rulesets.values()].flatMap(teamGlobsIn);
  return covers(overridden, team) || waivers.some(({ teams = [] }) => covers(teams, team));
}
