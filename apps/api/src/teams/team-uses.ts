import type { Prisma } from '@forkless/db';
import { teamGlobsIn } from '@forkless/policy';
import { readDraft } from '../baselines/draft';
import type { PolicyView } from '../policy/read-policy';
import { openWaivers } from '../waivers/open-waivers';

interface TeamUse {
  /** As a message names it. */
  readonly place: string;
  readonly globs: readonly string[];
}

/** All that selects callers by team today, or will once it is Enforced or approved. */
export async function teamUses(
  tx: Prisma.TransactionClient,
  organizationId: string,
  { baseline, rulesets }: PolicyView,
): Promise<TeamUse[]> {
  const draft = await readDraft(tx, organizationId);
  const waivers = await tx.waiver.findMany({
    where: openWaivers(organizationId),
    select: { target: true, teams: true },
  });
  return [
    { place: 'the Enforced Baseline', globs: teamGlobsIn(baseline?.config) },
    { place: 'the draft', globs: teamGlobsIn(draft.config) },
    ...[...rulesets].map(([name, content]) => ({
      place: `the ruleset '${name}'`,
      globs: teamGlobsIn(content),
    })),
    ...waivers.map(({ target, teams }) => ({ place: `a waiver for '${target}'`, globs: teams })),
  ];
}
