import type { VerdictCounts } from '@forkless/contracts';
import type { PostureDay, Prisma, Workspace } from '@forkless/db';
import { type CountsByControl, noCounts } from './counts';
import { lockTotals } from './locks';

/** Its verdicts, and how many workspaces fail it and have judged it. */
export type ControlTotal = VerdictCounts & { failing: number; judged: number };

export interface Totals {
  readonly workspaces: number;
  readonly incomplete: number;
  readonly controls: ReadonlyMap<string, ControlTotal>;
}

export const SHARE = { incomplete: true, judged: true, counts: true } as const;
type Share = Pick<Workspace, keyof typeof SHARE>;

export const totalsIn = (row: PostureDay | null | undefined): Totals => ({
  workspaces: row?.workspaces ?? 0,
  incomplete: row?.incomplete ?? 0,
  controls: new Map(row?.controls as [string, ControlTotal][] | undefined),
});

const latestDay = (db: Prisma.TransactionClient, organizationId: string) =>
  db.postureDay.findFirst({ where: { organizationId }, orderBy: { day: 'desc' } });

export const currentTotals = async (db: Prisma.TransactionClient, organizationId: string): Promise<Totals> =>
  totalsIn(await latestDay(db, organizationId));

/** With one workspace added, or taken away. */
function moved(totals: Totals, share: Share | null, sign: 1 | -1): Totals {
  if (!share) return totals;
  const controls = new Map(totals.controls);
  const add = (id: string, amounts: Partial<ControlTotal>) => {
    const total = { ...noCounts(), failing: 0, judged: 0, ...controls.get(id) };
    for (const [name, amount] of Object.entries(amounts)) total[name as keyof ControlTotal] += sign * amount;
    if (Object.values(total).some(Boolean)) controls.set(id, total);
    else controls.delete(id);
  };
  for (const id of share.judged as string[]) add(id, { judged: 1 });
  for (const [id, counts] of share.counts as CountsByControl)
    add(id, { ...counts, failing: Number(counts.fail > 0) });
  return {
    workspaces: totals.workspaces + sign,
    incomplete: totals.incomplete + (share.incomplete.length > 0 ? sign : 0),
    controls,
  };
}

export const totalsOfOne = (share: Share | null): Totals => moved(totalsIn(null), share, 1);

/** Exchanges a workspace's share. It comes last in its transaction, since all of an organization's wait here. */
export async function updateTotals(
  tx: Prisma.TransactionClient,
  organizationId: string,
  { before, after, now }: { before: Share | null; after: Share | null; now: Date },
): Promise<Totals> {
  await lockTotals(tx, organizationId);
  const latest = await latestDay(tx, organizationId);
  const totals = moved(moved(totalsIn(latest), before, -1), after, 1);
  const today = new Date(now.toISOString().slice(0, 10));
  // Another process's clock may be ahead of ours.
  const day = latest && latest.day > today ? latest.day : today;
  const data = { ...totals, controls: [...totals.controls] };
  await tx.postureDay.upsert({
    where: { organizationId_day: { organizationId, day } },
    create: { organizationId, day, ...data },
    update: data,
    select: { day: true },
  });
  return totals;
}
