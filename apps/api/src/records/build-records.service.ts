import { Builds } from '@forkless/builds';
import type { BuildDetail, BuildFilters, BuildSummary } from '@forkless/contracts';
import { type Build, Database } from '@forkless/db';
import { type BuildReport, Refusal, type RefusalCode } from '@forkless/model';
import { Injectable } from '@nestjs/common';
import {
  audit,
  newestFirst,
  notFound,
  type Page,
  type PageQuery,
  type Principal,
  ProblemError,
} from '../core';
import { within } from './period';

const omit = { spec: true, report: true } as const;

function errorOf({
  errorCode,
  errorMessage,
}: Pick<Build, 'errorCode' | 'errorMessage'>): BuildSummary['error'] {
  if (!errorCode) return null;
  const { code, message, passing } = new Refusal(errorCode as RefusalCode, errorMessage ?? '');
  return { code, message, passing };
}

const present = (row: Omit<Build, 'spec' | 'report'>): BuildSummary => ({
  id: row.id,
  created_at: row.createdAt.toISOString(),
  module: row.module,
  version: row.version,
  host: row.host,
  purpose: row.purpose,
  status: row.status,
  stage: row.stage,
  snapshot_id: row.snapshotId,
  rules: row.ruleIds,
  frameworks: row.frameworks,
  outcomes: (row.outcomes ?? {}) as BuildSummary['outcomes'],
  files_changed: row.filesChanged,
  duration_ms: row.durationMs,
  archive_sha256: row.archiveDigest,
  error: errorOf(row),
});

@Injectable()
export class BuildRecords {
  constructor(
    private readonly db: Database,
    private readonly builds: Builds,
  ) {}

  find(auth: Principal<'organization'>, query: BuildFilters & PageQuery): Promise<Page<BuildSummary>> {
    const { module, status, purpose, rule } = query;
    const where = {
      ...within(query),
      organizationId: auth.organization.id,
      module,
      status,
      purpose,
      ...(rule && { ruleIds: { has: rule } }),
    };

    return newestFirst(
      query,
      (page) => this.db.build.findMany({ ...page, where: { ...page.where, ...where }, omit }),
      present,
    );
  }

  async get(auth: Principal<'organization'>, id: string): Promise<BuildDetail> {
    const organizationId = auth.organization.id;
    const row = await this.db.build.findUnique({ where: { id, organizationId }, omit: { spec: true } });
    if (!row) throw notFound(`build "${id}"`);
    const snapshot = row.snapshotId
      ? await this.db.snapshot.findUnique({
          where: { id: row.snapshotId, organizationId },
          select: { number: true },
        })
      : null;
    return {
      ...present(row),
      snapshot_number: snapshot?.number ?? null,
      report: row.report ? (JSON.parse(row.report) as BuildReport) : null,
    };
  }

  async retry(auth: Principal<'organization'>, id: string): Promise<BuildSummary> {
    const organizationId = auth.organization.id;
    const { status, module, version } = await this.get(auth, id);
    if (status !== 'failed')
      throw new ProblemError(409, `Only a failed build can be retried, and this one's status is ${status}.`);
    await this.db.$transaction(async (tx) => {
      // Giving up the key is the change: from here on, any request for these inputs builds anew.
      await tx.build.updateMany({ where: { id, organizationId }, data: { key: null } });
      await audit(tx, auth, 'build.retry', `${module} ${version}`, { id });
    });
    const next = await this.builds.retry(organizationId, id);
    return present(
      await this.db.build.findUniqueOrThrow({ where: { id: next?.id ?? id, organizationId }, omit }),
    );
  }
}
