import type { AuditEventView, AuditFilters } from '@forkless/contracts';
import { type AuditEvent, Database, type Prisma } from '@forkless/db';
import { auditActions } from '@forkless/model';
import { Injectable } from '@nestjs/common';
import { newestFirst, type Page, type PageQuery, type Principal } from '../core';
import { containing } from './containing';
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

/** A whole action or kind means just that, so `rule` finds no ruleset. Other text is words that an action must hold. */
function actionsFor(text: string): string[] {
  const named = auditActions.filter((action) => action === text || action.startsWith(`${text}.`));
  const words = text.split(/\s+/);
  return named.length > 0
    ? named
    : auditActions.filter((action) => words.every((word) => action.includes(word)));
}

@Injectable()
export class AuditRecords {
  constructor(private readonly db: Database) {}

  /** The events of the organization that the caller acts in. An operator acts in none, and gets the instance's. */
  find({ organization }: Principal, query: AuditFilters & PageQuery): Promise<Page<AuditEventView>> {
    const { action } = query;
    const where = {
      ...within(query),
      organizationId: organization?.id ?? null,
      ...(action && { action: { in: actionsFor(action) } }),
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
