import type { WaiverView } from '@forkless/contracts';
import type { Waiver } from '@forkless/db';
import { type OrganizationPolicy, waivedFixWarning } from '@forkless/policy';
import type { Principal } from '../core';
import { OPEN } from './open-waivers';

/** Nothing is written when a waiver lapses: `expired` is read from the clock. */
const statusOf = ({ status, expiresAt }: Waiver): WaiverView['status'] =>
  OPEN.includes(status) && expiresAt <= new Date() ? 'expired' : status;

/** What it covers, as the API and the audit log tell it. */
export const scopeOf = (row: Waiver): Pick<WaiverView, 'modules' | 'teams' | 'where'> => ({
  modules: row.modules,
  teams: row.teams.length > 0 ? row.teams : null,
  where: row.condition as WaiverView['where'],
});

export function presentWaiver(
  row: Waiver,
  { actor }: Principal<'organization'>,
  policy: OrganizationPolicy,
): WaiverView {
  const status = statusOf(row);
  const liftsControl = row.kind === 'control' && OPEN.some((open) => open === status);
  return {
    id: row.id,
    target: row.target,
    kind: row.kind as WaiverView['kind'],
    ...scopeOf(row),
    reason: row.reason,
    expires_at: row.expiresAt.toISOString(),
    status,
    automatic: row.automatic,
    fix_warning: liftsControl ? waivedFixWarning(policy, row.target) : null,
    requested_by: row.requestedBy,
    mine: row.requesterId === actor.id,
    decided_by: row.decidedBy,
    decided_at: row.decidedAt?.toISOString() ?? null,
    decision_note: row.decisionNote,
    revoked_by: row.revokedBy,
    revoked_at: row.revokedAt?.toISOString() ?? null,
    revocation_note: row.revocationNote,
    created_at: row.createdAt.toISOString(),
  };
}
