import type { CheckRun, Database } from '@forkless/db';
import {
  normalized,
  runsInOrder,
  type Verdicts,
  verdictsOf,
  type WorkspaceKey,
  worsened,
} from '@forkless/evidence';
import type { Period } from './period';

/**
 * Each run of a period, with the verdicts that stood after it, as posture counted them. The last run before the
 * period comes first, since it stood at its start. `standing` is the same object for as long as nothing changes.
 */
export async function* standings(
  db: Database,
  workspace: WorkspaceKey,
  { since, until, madeAt }: Period,
  controls: ReadonlySet<string>,
): AsyncGenerator<{ run: CheckRun; standing: Verdicts }> {
  const where = { ...workspace, createdAt: { lte: madeAt } };
  const lastWhole = await db.checkRun.findFirst({
    where: { ...where, checkedAt: { lt: since }, incomplete: { isEmpty: true } },
    orderBy: { checkedAt: 'desc' },
  });
  let last: { run: CheckRun; standing: Verdicts } | undefined;

  for await (const run of runsInOrder(db, {
    ...where,
    checkedAt: { gte: lastWhole?.checkedAt, lte: until },
  })) {
    const isWhole = run.incomplete.length === 0;
    let standing = last?.standing;
    if (!standing || run.digest !== last?.run.digest || (isWhole && last.run.incomplete.length > 0)) {
      const all = await verdictsOf(db, run);
      if (!all) continue;
      const verdicts = normalized(all, (id) => controls.has(id));
      standing = isWhole ? verdicts : worsened(standing, verdicts);
    }
    if (last && last.run.checkedAt < since && run.checkedAt >= since) yield last;
    last = { run, standing };
    if (run.checkedAt >= since) yield last;
  }
  if (last && last.run.checkedAt < since) yield last;
}
