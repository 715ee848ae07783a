import type { DownloadFilters, DownloadView } from '@forkless/contracts';
import { Database, type Download } from '@forkless/db';
import { Injectable } from '@nestjs/common';
import { newestFirst, type Page, type PageQuery, type Principal } from '../core';
import { within } from './period';

type Row = Download & Pick<DownloadView, 'token'>;

const present = (row: Row): DownloadView => ({
  id: row.id,
  created_at: row.createdAt.toISOString(),
  module: row.module,
  version: row.version,
  outcome: row.outcome,
  status: row.status,
  reason: row.reason,
  host: row.host,
  form: row.form,
  request: row.request,
  snapshot_id: row.snapshotId,
  snapshot_number: row.snapshotNumber,
  build_id: row.buildId,
  token: row.token,
  client: row.client,
  ip: row.ip,
});

@Injectable()
export class DownloadRecords {
  constructor(private readonly db: Database) {}

  find(auth: Principal<'organization'>, query: DownloadFilters & PageQuery): Promise<Page<DownloadView>> {
    const organizationId = auth.organization.id;
    const { module, outcome, host, token_id: tokenId, build_id: buildId } = query;
    // Prisma casts an enum's value, which hides it from the index of refusals. The status says the same.
    const status = outcome === 'refused' ? { gte: 400 } : undefined;
    const where = { ...within(query), organizationId, module, outcome, status, host, tokenId, buildId };
    return newestFirst(
      query,
      async (page) =>
        this.withTokens(
          organizationId,
          await this.db.download.findMany({ ...page, where: { ...page.where, ...where } }),
        ),
      present,
    );
  }

  private async withTokens(organizationId: string, rows: Download[]): Promise<Row[]> {
    const tokens = await this.db.accessToken.findMany({
      where: { organizationId, id: { in: [...new Set(rows.flatMap((row) => row.tokenId ?? []))] } },
      select: { id: true, name: true, maker: { select: { email: true } } },
    });
    const byId = new Map(tokens.map(({ id, name, maker }) => [id, { id, name, maker: maker.email }]));
    return rows.map((row) => ({ ...row, token: byId.get(row.tokenId ?? '') ?? null }));
  }
}
