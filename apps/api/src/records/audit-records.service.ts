import type { AuditEventView, AuditFilters } from '@forkless/contracts';
import { type AuditEvent, Database, type Prisma } from '@forkless/db';
import { Injectable } from '@nestjs/common';
import { newestFirst, type Page, type PageQuery, type Principal } from '../core';
import { containing, literal } from './containing';
import { within } from './period';

const present = (row: AuditEvent): AuditEventView => ({
  id: row.id,
  created_at: row.createdAt.toISOString(),
  action: row.action,
  target: row.target,
  actor_type: row.actorType,
  actor: row.actorName,
  token_id: row.tokenId,
  ip: row.ip,
  details: row.details as Prisma.JsonObject,
});

@Injectable()
export class AuditRecords {
  constructor(private readonly db: Database) {}

  /** The events of the organization that the caller acts in. An operator acts in none, and gets the instance's. */
  find({ organization }: Principal, query: AuditFilters & PageQuery): Promise<Page<AuditEventView>> {
    const { action } = query;
    const where = {
      ...within(query),
      organizationId: organization?.id ?? null,
      ...(action && { action: action.includes('.') ? action : { startsWith: `${literal(action)}.` } }),
      actorName: containing(query.actor),
      target: containing(query.target),
    };
    return newestFirst(
      query,
      (page) => this.db.auditEvent.findMany({ ...page, where: { ...page.where, ...where } }),
      present,
    );
  }
}
