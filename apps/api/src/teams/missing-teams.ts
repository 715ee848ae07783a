import type { Prisma, Snapshot } from '@forkless/db';
import { matchesGlob } from '@forkless/engine';
import type { BaselineConfig } from '@forkless/model';
import { teamGlobsIn } from '@forkless/policy';
import { ProblemError } from '../core';
import type { PolicyView } from '../policy/read-policy';

const missingTeams = ({ teams }: PolicyView, config: BaselineConfig): string[] =>
  [...new Set(teamGlobsIn(config))].filter((glob) => !teams.some((team) => matchesGlob(glob, team)));

export const teamWarnings = (view: PolicyView, config: BaselineConfig): string[] =>
  missingTeams(view, config).map(
    (glob) =>
      `An override selects the team '${glob}', but there is no such team. Correct it, or create the team.`,
  );

/** A team that was deleted since would take the snapshot's overrides with it, unseen. */
export async function assertTeamsRemain(
  tx: Prisma.TransactionClient,
  view: PolicyView,
  { organizationId, number, config, createdAt }: Snapshot,
): Promise<void> {
  const missing = missingTeams(view, config as BaselineConfig);
  const deleted = await tx.auditEvent.findFirst({
    where: { organizationId, action: 'team.delete', target: { in: missing }, createdAt: { gte: createdAt } },
  });
  if (!deleted) return;
  throw new ProblemError(
    409,
    `Snapshot ${number} has an override for the team '${deleted.target}', which was deleted since. Create and assign that team again, then roll back.`,
  );
}
