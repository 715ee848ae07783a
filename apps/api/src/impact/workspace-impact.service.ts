import {
  type getWorkspaceImpact,
  type ImpactGroup,
  impactGroups,
  type QueryOf,
  QUIET_DAYS,
  type WorkspaceImpact,
  type WorkspaceImpactReport,
} from '@forkless/contracts';
import { Database } from '@forkless/db';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { baselineEtag, readDraft, trialBaseline } from '../baselines/draft';
import { fromCursor, toCursor } from '../evidence/cursor';
import { everyWorkspace } from '../evidence/every-workspace';
import { pageByName } from '../policy/page-by-name';
import { PolicyStore } from '../policy/policy.store';
import type { Tenant } from '../policy/read-policy';
import { blocking, sumOfComparisons } from './outcomes';
import { silentCallers } from './silent-callers';
import { JUDGED_COLUMNS, WorkspaceJudge } from './workspace-judge';

const isIn: Record<ImpactGroup, (item: WorkspaceImpact) => boolean> = {
  newly_blocked: (item) => item.newly_blocked,
  blocked: ({ draft }) => blocking(draft) > 0,
  warned: ({ draft }) => draft.warns > 0,
  fixed: ({ draft }) => draft.fixed > 0,
  unknown: ({ draft }) => draft.unknown > 0,
  quiet: (item) => item.quiet,
  incomplete: (item) => item.incomplete.length > 0,
  unjudged: (item) => item.unjudged.length > 0,
};

/** By the first group that it is in, and then by name. */
function placeOf(item: WorkspaceImpact): string {
  const group = impactGroups.findIndex((name) => isIn[name](item));
  return `${group === -1 ? impactGroups.length : group} ${item.name}`;
}

/** "Who will fail if I Enforce this?", from the verdicts that stand. It needs no build, so nothing is stored. */
@Injectable()
export class WorkspaceImpactService {
  constructor(
    private readonly db: Database,
    private readonly policies: PolicyStore,
  ) {}

  async report(tenant: Tenant, query: QueryOf<typeof getWorkspaceImpact>): Promise<WorkspaceImpactReport> {
    const { limit, only } = query;
    const cursor = fromCursor(z.string(), query.cursor) ?? '';
    const { edition, judge } = await this.judgeOf(tenant);
    const workspaces = Object.fromEntries(
      ['total', ...impactGroups].map((name) => [name, 0]),
    ) as WorkspaceImpactReport['workspaces'];
    let sum = sumOfComparisons([]);
    let kept: WorkspaceImpact[] = [];

    for await (const rows of everyWorkspace(this.db, tenant.id, JUDGED_COLUMNS)) {
      const items = rows.map((row) => judge.judge(row));
      workspaces.total += items.length;
      for (const group of impactGroups) workspaces[group] += items.filter(isIn[group]).length;
      sum = sumOfComparisons([sum, ...items]);
      const wanted = [...kept, ...(only ? items.filter(isIn[only]) : items)];
      kept = pageByName(wanted, placeOf, { limit: limit + 1, cursor }).items;
    }
    const { items, next_cursor: last } = pageByName(kept, placeOf, { limit });
    return {
      baseline_etag: baselineEtag(edition),
      quiet_days: QUIET_DAYS,
      workspaces,
      ...sum,
      silent_callers: await silentCallers(this.db, tenant.id),
      items,
      next_cursor: last && toCursor(last),
    };
  }

  private async judgeOf(tenant: Tenant): Promise<{ edition: number; judge: WorkspaceJudge }> {
    const where = { organizationId: tenant.id };
    const { config, edition } = await readDraft(this.db, tenant.id);
    const today = await this.policies.current(tenant);
    const baseline = await this.db.baseline.findUnique({
      where,
      select: { enforced: { select: { createdAt: true } } },
    });
    const own = await this.db.organizationRule.findMany({
      where: { ...where, kind: 'control' },
      select: { ruleId: true, updatedAt: true },
    });
    const judge = new WorkspaceJudge({
      today,
      draft: { ...today, baseline: trialBaseline(today.library, config) },
      enforcedAt: baseline?.enforced?.createdAt,
      savedAt: new Map(own.map(({ ruleId, updatedAt }) => [ruleId, updatedAt])),
      now: new Date(),
    });
    return { edition, judge };
  }
}
