import type { BuildDetail, BuildFilters, BuildSummary } from '@forkless/contracts';
import { type Build, Database, type Prisma } from '@forkless/db';
import { type BuildReport, parseAddress, Refusal, type RefusalCode } from '@forkless/model';
import { ModuleStore } from '@forkless/module-store';
import { Injectable } from '@nestjs/common';
import { newestFirst, notFound, type Page, type PageQuery, type Principal } from '../core';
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
    private readonly modules: ModuleStore,
  ) {}

  find(
    auth: Principal<'organization'>,
    query: BuildFilters & PageQuery,
    only?: Prisma.BuildWhereInput,
  ): Promise<Page<BuildSummary>> {
    const { module, status, purpose, rule } = query;
    const where = {
      ...only,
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
    const pinnedAt = await this.modules.packages.pinnedAt(
      organizationId,
      parseAddress(row.module),
      row.version,
    );
    return {
      ...present(row),
      pinned_at: pinnedAt?.toISOString() ?? null,
      retried_as: row.retriedAs,
      snapshot_number: snapshot?.number ?? null,
      report: row.report ? (JSON.parse(row.report) as BuildReport) : null,
    };
  }
}
