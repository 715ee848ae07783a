import type { listStaleConsumers, QueryOf, StaleConsumer } from '@forkless/contracts';
import { Database } from '@forkless/db';
import { Injectable } from '@nestjs/common';
import { checkCursor, type Page, type Principal, toPage } from '../core';
import { STALE_USES, type StaleUse } from './stale-uses';

const PAGE = `
  SELECT * FROM (${STALE_USES}) stale
  WHERE ($2::text IS NULL OR module = $2) AND ($3::uuid IS NULL OR id < $3) ORDER BY id DESC LIMIT $4`;

const present = (row: StaleUse): StaleConsumer => ({
  token: { id: row.tokenId, name: row.name, maker: row.email },
  module: row.module,
  version: row.version,
  snapshot_number: row.snapshotNumber,
  enforced_number: row.enforced,
  last_download_at: row.lastDownloadAt.toISOString(),
});

@Injectable()
export class StaleConsumersService {
  constructor(private readonly db: Database) {}

  async list(
    auth: Principal<'organization'>,
    { module, cursor, limit }: QueryOf<typeof listStaleConsumers>,
  ): Promise<Page<StaleConsumer>> {
    const { rows } = await this.db.pool.query<StaleUse>(PAGE, [
      auth.organization.id,
      module,
      checkCursor(cursor),
      limit + 1,
    ]);
    return toPage(rows, limit, present);
  }
}
