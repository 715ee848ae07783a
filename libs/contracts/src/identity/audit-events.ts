import { z } from 'zod';
import { defineRoute, page, pageQuery } from '../route';
import { timestamp } from './fields';
import { exportFormat, exportTypes, filterText, period } from './records';

const auditEventSchema = z.object({
  id: z.string(),
  created_at: timestamp,
  action: z.string(),
  target: z.string(),
  actor_type: z
    .string()
    .describe('`user`, `token` (a service token), `operator` (the command line) or `system`.'),
  actor: z.string(),
  token_id: z.string().nullable(),
  ip: z.string().nullable(),
  details: z.record(z.string(), z.unknown()),
});
export type AuditEventView = z.output<typeof auditEventSchema>;

const filters = period.extend({
  action: filterText.describe(
    'Such as `token.create`, `token` for all its kinds, or words of it, such as `revoke`.',
  ),
  actor: filterText.describe("Part of an email address or of a service token's name."),
  target: filterText.describe("Part of the target's name."),
});
export type AuditFilters = z.output<typeof filters>;

export const listAuditEvents = defineRoute({
  method: 'GET',
  path: '/orgs/:org/audit-events',
  summary: 'List the audit events, newest first',
  access: 'read',
  query: filters.extend(pageQuery.shape),
  response: page(auditEventSchema),
});

export const exportAuditEvents = defineRoute({
  method: 'GET',
  path: '/orgs/:org/audit-events/export',
  summary: 'Export the audit events',
  access: 'read',
  query: filters.extend({ format: exportFormat }),
  produces: exportTypes,
});

export const listInstanceAuditEvents = defineRoute({
  method: 'GET',
  path: '/admin/audit-events',
  summary: 'List the audit events of accounts and of the instance, newest first',
  access: 'operator',
  query: filters.extend(pageQuery.shape),
  response: page(auditEventSchema),
});
