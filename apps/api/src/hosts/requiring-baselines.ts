import type { Prisma } from '@forkless/db';
import { audit, type Principal } from '../core';
import { readDraft } from '../baselines/draft';
import { asJson } from '../policy/read-policy';

export interface Requirement {
  readonly label: string;
  readonly organizationId: string;
  readonly slug: string;
}

/** Each framework that an organization's draft or Enforced Baseline names. */
export const requirements = (db: Prisma.TransactionClient): Promise<Requirement[]> =>
  db.$queryRaw<Requirement[]>`
    SELECT label, o.id AS "organizationId", o.slug
    FROM "Baseline" b
    JOIN "Organization" o ON o.id = b."organizationId"
    LEFT JOIN "Snapshot" s ON s.id = b."enforcedId",
    LATERAL (
      SELECT json_array_elements_text(b.draft -> 'frameworks')
      UNION SELECT json_array_elements_text(s.config -> 'frameworks')
    ) named (label)
    ORDER BY o.slug`;

/** A draft that named a deleted framework could not be Enforced, and one that merely lost it would be weaker. */
export async function spellOutInDraft(
  tx: Prisma.TransactionClient,
  operator: Principal,
  { label, organizationId }: Requirement,
  controls: readonly string[],
): Promise<void> {
  const { config, edition } = await readDraft(tx, organizationId);
  if (!config.frameworks.includes(label)) return;
  const draft = {
    ...config,
    frameworks: config.frameworks.filter((other) => other !== label),
    controls: [...new Set([...config.controls, ...controls])],
  };
  await tx.baseline.update({
    where: { organizationId },
    data: {
      draft: asJson(draft),
      draftAuthor: operator.actor.name,
      draftSavedAt: new Date(),
      edition: edition + 1,
    },
  });
  await audit(
    tx,
    { actor: operator.actor, organization: { id: organizationId } },
    'baseline.save_draft',
    'draft',
    {
      changes: [`Replace framework ${label}, which the operator deleted, with its controls`],
    },
  );
}
