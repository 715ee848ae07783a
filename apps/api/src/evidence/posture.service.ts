import {
  type ControlPosture,
  type FrameworkPosture,
  type getFrameworkPosture,
  type getPostureTrend,
  type listControlPosture,
  type Posture,
  type QueryOf,
  QUIET_DAYS,
  type ResponseOf,
  verdictStatuses,
} from '@forkless/contracts';
import { Database } from '@forkless/db';
import { currentTotals, sumOf, type Totals, totalsIn } from '@forkless/evidence';
import { enforcedLibrary } from '@forkless/policy';
import type { Settings } from '@forkless/settings';
import { Inject, Injectable } from '@nestjs/common';
import { notFound, SETTINGS } from '../core';
import { type HostedFramework, hostedFrameworks } from '../policy/instance-catalog';
import { PolicyStore } from '../policy/policy.store';
import type { PolicyView, Tenant } from '../policy/read-policy';
import { dayOf, daysBefore, quietBefore } from './days';
import { clausePostures, postureOf, unjudgedWorkspaces } from './posture-status';
import { clausesOf, selectedControls } from './selection';
import { totalsOf } from './totals-of';

function present(totals: Totals, framework: HostedFramework, { baseline }: PolicyView): FrameworkPosture {
  const { label, name, controls } = framework;
  const clauses = { fail: 0, unknown: 0, waived: 0, pass: 0, no_resources: 0, no_control: 0 };
  for (const clause of clausesOf(framework)) clauses[postureOf(totals, clause.controls).status]++;
  const required = baseline?.config.frameworks.includes(label) ?? false;
  return { label, name, required, ...postureOf(totals, Object.keys(controls)), clauses };
}

/** One that the organization deleted counts only while it has verdicts. */
function everyControl(totals: Totals, view: PolicyView): string[] {
  const withVerdicts = [...totals.controls].flatMap(([id, total]) =>
    verdictStatuses.some((status) => total[status] > 0) ? id : [],
  );
  return [...new Set([...enforcedLibrary(view).controls.keys(), ...withVerdicts])];
}

/** Reads the running totals, so that nothing here grows with the number of workspaces. */
@Injectable()
export class PostureService {
  constructor(
    private readonly db: Database,
    private readonly policies: PolicyStore,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async summary(tenant: Tenant): Promise<Posture> {
    const [view, totals, frameworks, quiet] = await Promise.all([
      this.policies.current(tenant),
      currentTotals(this.db, tenant.id),
      hostedFrameworks(this.db),
      this.db.workspace.count({ where: { organizationId: tenant.id, checkedAt: { lt: quietBefore() } } }),
    ]);
    return {
      ...postureOf(totals, everyControl(totals, view)),
      workspaces: { total: totals.workspaces, quiet, incomplete: totals.incomplete },
      quiet_days: QUIET_DAYS,
      retention_days: this.settings.checkRetentionDays,
      frameworks: [...frameworks.values()]
        .map((framework) => present(totals, framework, view))
        .filter(({ label, required }) => required || frameworks.get(label)?.enabled)
        .sort((a, b) => Number(b.required) - Number(a.required)),
    };
  }

  async framework(tenant: Tenant, label: string): Promise<ResponseOf<typeof getFrameworkPosture>> {
    const framework = (await hostedFrameworks(this.db)).get(label.toLowerCase());
    if (!framework) throw notFound(`framework "${label}"`);
    const [view, totals] = await Promise.all([
      this.policies.current(tenant),
      currentTotals(this.db, tenant.id),
    ]);
    const items = clausePostures(totals, framework);
    return { ...present(totals, framework, view), source: framework.source, items };
  }

  async controls(tenant: Tenant, query: QueryOf<typeof listControlPosture>): Promise<ControlPosture[]> {
    const selected = await selectedControls(this.db, query);
    const view = await this.policies.current(tenant);
    const totals = await totalsOf(this.db, tenant.id, query.workspace);
    const { controls, ownControls } = enforcedLibrary(view);
    return everyControl(totals, view)
      .filter((id) => selected?.includes(id) ?? true)
      .sort()
      .map((id) => ({
        id,
        title: controls.get(id)?.title ?? null,
        severity: controls.get(id)?.severity ?? null,
        own: ownControls?.has(id) ?? false,
        ...postureOf(totals, [id]),
        failing_workspaces: totals.controls.get(id)?.failing ?? 0,
        unjudged_workspaces: unjudgedWorkspaces(totals, id),
      }))
      .sort((a, b) => b.counts.fail - a.counts.fail || b.counts.unknown - a.counts.unknown);
  }

  async trend(
    { id: organizationId }: Tenant,
    query: QueryOf<typeof getPostureTrend>,
  ): Promise<ResponseOf<typeof getPostureTrend>> {
    const selected = await selectedControls(this.db, query);
    const now = new Date();
    // A day without a row is as the one before it, so the row for the first day may lie further back.
    const rows = await this.db.postureDay.findMany({
      where: { organizationId },
      orderBy: { day: 'desc' },
      take: query.days + 1,
    });
    const days = Array.from({ length: query.days }, (_, index) => {
      const date = dayOf(daysBefore(now, query.days - 1 - index));
      const { workspaces, controls } = totalsIn(rows.find(({ day }) => dayOf(day) <= date));
      return { date, workspaces, ...sumOf(selected?.map((id) => controls.get(id)) ?? controls.values()) };
    });
    return { days };
  }
}
