import type { LeftOut } from '@forkless/model';
import type { Gathered } from './caller-rules';
import { compareText, covers, findTarget, unknownTarget } from './library';
import type { ApprovedWaiver, OrganizationPolicy } from './model';
import { PolicyRefusal } from './refusal';

type LeftOutDecision = (id: string, required: boolean) => LeftOut | null;

/** Decides, for one download, whether a rule or control is left out, and on whose authority. */
export function leftOutDecision(
  organization: OrganizationPolicy,
  { disable, asked }: Gathered,
  module: string,
  now: Date,
): LeftOutDecision {
  const disabled = new Set(
    disable.map((id) => {
      const target = findTarget(organization, id);
      if (!target)
        throw new PolicyRefusal('invalid_request', unknownTarget(organization.library, id), 'disable');
      return target.id;
    }),
  );
  const waivers = organization.waivers
    .filter((waiver) => covers(waiver.modules, module))
    .sort((a, b) => b.expiresAt.getTime() - a.expiresAt.getTime() || compareText(a.id, b.id));

  return (id, required) => {
    const own = waivers.filter((waiver) => waiver.target === id);
    const inForce = own.filter((waiver) => waiver.expiresAt > now);
    if (!disabled.has(id)) {
      const automatic = asked.has(id) ? undefined : inForce.find((waiver) => waiver.automatic);
      return automatic ? waived(automatic) : null;
    }
    if (!required) return { outcome: 'disabled', waiver: null };
    if (inForce[0]) return waived(inForce[0]);
    const cause = own[0]
      ? `its waiver for ${module} expired on ${own[0].expiresAt.toISOString().slice(0, 10)}`
      : `no approved waiver covers ${module}`;
    throw new PolicyRefusal(
      'not_allowed',
      `The Baseline requires '${id}', and ${cause}. Take it out of disable, or request a waiver and have an admin approve it.`,
      'disable',
    );
  };
}

function waived({ id, reason, expiresAt }: ApprovedWaiver): LeftOut {
  return { outcome: 'waived', waiver: { id, reason, expiresAt: expiresAt.toISOString() } };
}
