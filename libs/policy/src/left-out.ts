import type { LeftOut, PolicyControl } from '@forkless/model';
import type { Gathered } from './caller-rules';
import { compareText, covers, findTarget, unknownTarget } from './library';
import type { ApprovedWaiver, CallerRequest, OrganizationPolicy } from './model';
import { PolicyRefusal } from './refusal';
import { coversTeams } from './teams';

type Decision = Pick<PolicyControl, 'leftOut' | 'exemptions'>;

/** Decides, for one download, whether a rule or control is left out, for which resources, and on whose authority. */
export function leftOutDecision(
  organization: OrganizationPolicy,
  { disable, asked }: Gathered,
  request: CallerRequest,
  now: Date,
): (id: string, required: boolean) => Decision {
  const disabled = new Set(
    disable.map((id) => {
      const target = findTarget(organization, id);
      if (!target)
        throw new PolicyRefusal('invalid_request', unknownTarget(organization.library, id), 'disable');
      return target.id;
    }),
  );
  const waivers = organization.waivers
    .filter((waiver) => covers(waiver.modules, request.module))
    .sort((a, b) => b.expiresAt.getTime() - a.expiresAt.getTime() || compareText(a.id, b.id));

  return (id, required) => {
    const own = waivers.filter((waiver) => waiver.target === id);
    const inForce = own.filter(
      ({ expiresAt, teams }) => expiresAt > now && coversTeams(teams, request.teams),
    );
    if (!disabled.has(id)) return waivedBy(asked.has(id) ? [] : inForce.filter((waiver) => waiver.automatic));
    if (!required) return { leftOut: { outcome: 'disabled', waiver: null } };
    if (inForce.length > 0) return waivedBy(inForce);
    const message = `The Baseline requires '${id}', and ${whyNotWaived(own, request, now)}`;
    throw new PolicyRefusal('not_allowed', message, 'disable');
  };
}

/** A waiver with `where` leaves its control on for every other resource. */
function waivedBy(waivers: readonly ApprovedWaiver[]): Decision {
  const whole = waivers.find(({ where }) => !where);
  if (whole) return { leftOut: { outcome: 'waived', waiver: cited(whole) } };
  const exemptions = waivers.flatMap((waiver) =>
    waiver.where ? { where: waiver.where, waiver: cited(waiver) } : [],
  );
  return { leftOut: null, ...(exemptions.length > 0 && { exemptions }) };
}

function cited({ id, reason, expiresAt, teams }: ApprovedWaiver): NonNullable<LeftOut['waiver']> {
  return { id, reason, expiresAt: expiresAt.toISOString(), ...(teams && { teams }) };
}

function whyNotWaived(
  waivers: readonly ApprovedWaiver[],
  { module, teams = [] }: CallerRequest,
  now: Date,
): string {
  const cure = 'Take it out of disable, or request a waiver and have an admin approve it.';
  const lapsed = waivers.find((waiver) => coversTeams(waiver.teams, teams));
  if (lapsed)
    return `its waiver for ${module} expired on ${lapsed.expiresAt.toISOString().slice(0, 10)}. ${cure}`;
  const theirs = waivers.find(({ expiresAt }) => expiresAt > now)?.teams;
  if (!theirs) return `no approved waiver covers ${module}. ${cure}`;
  const yours = teams.length > 0 ? teams.join(', ') : 'no team';
  return `its waiver for ${module} is only for ${theirs.length > 1 ? 'the teams' : 'the team'} ${theirs.join(', ')}, while you are in ${yours}. ${cure} An admin can also change your teams, or those of your service token.`;
}
