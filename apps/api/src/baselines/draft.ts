import type { Baseline, Prisma } from '@forkless/db';
import { type BaselineConfig, baselineConfigSchema } from '@forkless/model';
import { checkBaseline, freezeDraft, type FrozenBaseline, type Library } from '@forkless/policy';
import { refuseProblems } from '../policy/refuse-problems';

export interface Draft extends Pick<Baseline, 'edition' | 'draftAuthor' | 'draftSavedAt'> {
  readonly config: BaselineConfig;
}

export const baselineEtag = (edition: number): string => `"${edition}"`;

/** Empty until one is saved. */
export async function readDraft(db: Prisma.TransactionClient, organizationId: string): Promise<Draft> {
  const row = await db.baseline.findUnique({ where: { organizationId } });
  return {
    config: baselineConfigSchema.parse(row?.draft ?? { rules: [] }),
    edition: row?.edition ?? 0,
    draftAuthor: row?.draftAuthor ?? null,
    draftSavedAt: row?.draftSavedAt ?? null,
  };
}

/** To try a draft out. Its conflicts and missing parameters show in the trial, but an unknown id would go unseen. */
export function trialBaseline(library: Library, config: BaselineConfig): FrozenBaseline {
  refuseProblems(checkBaseline(library, config).filter(({ kind }) => kind === 'unknown'));
  return freezeDraft(library, config);
}
