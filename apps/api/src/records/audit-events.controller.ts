import {
  type AuditEventView,
  type AuditFilters,
  exportAuditEvents,
  listAuditEvents,
  listInstanceAuditEvents,
} from '@forkless/contracts';
import { type AuditEvent, Database, type Prisma } from '@forkless/db';
import { Controller, type StreamableFile } from '@nestjs/common';
import { type Call, Endpoint, newestFirst, type Page, type PageQuery } from '../core';
import { exportRecords } from './export-records';
import { within } from './period';

const COLUMNS = ['id', 'created_at', 'action', 'target', 'actor_type', 'actor', 'token_id', 'ip', 'details'];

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

// Prisma hands these to LIKE as they are.
const literal = (text: string): string => text.replace(/[\\%_]/g, '\\$&');
const containing = (text: string | undefined): Prisma.StringFilter | undefined =>
  text ? { contains: literal(text), mode: 'insensitive' } : undefined;

@Controller()
export class AuditEventsController {
  constructor(private readonly db: Database) {}

  @Endpoint(listAuditEvents)
  list({ auth, query }: Call<typeof listAuditEvents>): Promise<Page<AuditEventView>> {
    return this.find(auth.organization.id, query);
  }

  @Endpoint(exportAuditEvents)
  export({ auth: { organization }, query }: Call<typeof exportAuditEvents>): Promise<StreamableFile> {
    return exportRecords({
      name: `${organization.slug}-audit-events`,
      format: query.format,
      columns: COLUMNS,
      read: (position) => this.find(organization.id, { ...query, ...position }),
    });
  }

  @Endpoint(listInstanceAuditEvents)
  listForInstance({ query }: Call<typeof listInstanceAuditEvents>): Promise<Page<AuditEventView>> {
    return this.find(null, query);
  }

  private find(
    organizationId: string | null,
    query: AuditFilters & PageQuery,
  ): Promise<Page<AuditEventView>> {
    const { action } = query;
    const where = {
      ...within(query),
      organizationId,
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
