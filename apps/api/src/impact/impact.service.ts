import { Builds } from '@forkless/builds';
import type { ImpactItem, ImpactReportView } from '@forkless/contracts';
import { Database, type ImpactReport } from '@forkless/db';
import type { Logger } from '@forkless/service';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { baselineEtag, readDraft, trialBaseline } from '../baselines/draft';
import { asId, audit, LOGGER, notFound, type OrgAuth } from '../core';
import { PolicyStore } from '../policy/policy.store';
import { asJson, type Tenant } from '../policy/read-policy';
import { compareReports } from './compare-reports';
import { type Attempt, MAX_SUBJECTS, type Subject, SubjectBuilds } from './subject-builds';

const REPORTS_KEPT = 10;

interface Entry {
  readonly item: ImpactItem;
  /** The subject's build under the Enforced Baseline. */
  readonly beforeId: string | null;
}

const buildIdOf = (attempt: Attempt): string | null => ('buildId' in attempt ? attempt.buildId : null);

function entryOf(subject: Subject, before: Attempt, after: Attempt): Entry {
  const message = 'refusal' in after ? after.refusal : null;
  const status = message === null ? 'pending' : 'refused';
  const item: ImpactItem = {
    ...subject,
    status,
    message,
    outcomes: [],
    files: [],
    preview_id: buildIdOf(after),
  };
  return { item, beforeId: buildIdOf(before) };
}

/** The work is the workers' builds. A report only names them, so any process can tell its progress. */
@Injectable()
export class ImpactService implements OnModuleDestroy {
  private readonly warming = new Set<Promise<void>>();

  constructor(
    private readonly db: Database,
    private readonly policies: PolicyStore,
    private readonly subjects: SubjectBuilds,
    private readonly builds: Builds,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  async start(auth: OrgAuth): Promise<ImpactReportView> {
    const tenant = auth.organization;
    const { config, edition } = await readDraft(this.db, tenant.id);
    const today = await this.policies.current(tenant);
    const drafted = { ...today, baseline: trialBaseline(today.library, config) };
    const subjects = await this.subjects.downloaded(tenant);
    const entries: Entry[] = [];
    for (const subject of subjects.slice(0, MAX_SUBJECTS)) {
      const before = await this.subjects.start(tenant, today, subject);
      entries.push(entryOf(subject, before, await this.subjects.start(tenant, drafted, subject)));
    }
    const row = await this.db.$transaction(async (tx) => {
      const where = { organizationId: tenant.id };
      const truncated = subjects.length > MAX_SUBJECTS;
      const data = { ...where, edition, truncated, subjects: asJson(entries), author: auth.actor.name };
      const created = await tx.impactReport.create({ data });
      const old = await tx.impactReport.findFirst({ where, orderBy: { id: 'desc' }, skip: REPORTS_KEPT });
      if (old) await tx.impactReport.deleteMany({ where: { ...where, id: { lte: old.id } } });
      await audit(tx, auth, 'baseline.impact', 'draft', { report: created.id, subjects: entries.length });
      return created;
    });
    return this.advance(row);
  }

  async latest({ id: organizationId }: Tenant): Promise<ImpactReportView | null> {
    const row = await this.db.impactReport.findFirst({ where: { organizationId }, orderBy: { id: 'desc' } });
    return row && this.advance(row);
  }

  async read({ id: organizationId }: Tenant, id: string): Promise<ImpactReportView> {
    const row = await this.db.impactReport.findFirst({
      where: { organizationId, id: asId(id, 'impact report') },
    });
    if (!row) throw notFound(`impact report "${id}"`);
    return this.advance(row);
  }

  /** Queues the builds that the next downloads will need. Nobody waits for it: a download builds what is missing. */
  warm(tenant: Tenant): void {
    const work = this.queueBuilds(tenant)
      .catch((err: unknown) => this.logger.warn({ err }, 'Could not warm the builds of a new Baseline'))
      .finally(() => this.warming.delete(work));
    this.warming.add(work);
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.warming);
  }

  private async queueBuilds(tenant: Tenant): Promise<void> {
    const view = await this.policies.current(tenant);
    for (const subject of await this.subjects.downloaded(tenant))
      await this.subjects.start(tenant, view, subject);
  }

  /** Compares the builds that have ended since the last look, and keeps the result. */
  private async advance(row: ImpactReport): Promise<ImpactReportView> {
    const { id, organizationId } = row;
    const known = row.subjects as unknown as Entry[];
    const idsOf = ({ item, beforeId }: Entry): string[] =>
      item.status === 'pending' ? [item.preview_id ?? [], beforeId ?? []].flat() : [];
    const unfinished = await this.db.build.findMany({
      where: { organizationId, id: { in: known.flatMap(idsOf) }, status: { in: ['queued', 'running'] } },
      select: { id: true },
    });
    const running = new Set(unfinished.map((build) => build.id));
    const entries: Entry[] = [];
    for (const entry of known) {
      const ready = entry.item.status === 'pending' && !idsOf(entry).some((buildId) => running.has(buildId));
      entries.push(ready ? { ...entry, item: await this.judge(organizationId, entry) } : entry);
    }
    if (entries.some((entry, index) => entry !== known[index])) {
      await this.db.impactReport.updateMany({
        where: { organizationId, id },
        data: { subjects: asJson(entries) },
      });
    }
    return present(row, entries);
  }

  private async judge(organizationId: string, { item, beforeId }: Entry): Promise<ImpactItem> {
    const reportOf = async (id: string | null) => (id ? this.builds.report(organizationId, id) : undefined);
    const build = item.preview_id ? await this.builds.find(organizationId, item.preview_id) : undefined;
    const after = await reportOf(item.preview_id);
    const difference = after ? compareReports(await reportOf(beforeId), after) : { outcomes: [], files: [] };
    if (!build || build.error) {
      const message = build?.error?.message ?? 'Its build was cleaned up. Run the report again.';
      return { ...item, ...difference, status: 'failed', message };
    }
    return {
      ...item,
      ...difference,
      status: difference.files.length > 0 || !beforeId ? 'changed' : 'unchanged',
    };
  }
}

function present(row: ImpactReport, entries: readonly Entry[]): ImpactReportView {
  const items = entries.map(({ item }) => item);
  const done = items.filter(({ status }) => status !== 'pending').length;
  return {
    id: row.id,
    status: done === items.length ? 'done' : 'running',
    done,
    total: items.length,
    truncated: row.truncated,
    baseline_etag: baselineEtag(row.edition),
    author: row.author,
    created_at: row.createdAt.toISOString(),
    items,
  };
}
