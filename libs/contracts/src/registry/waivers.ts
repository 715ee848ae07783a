import { freeText, moduleGlobs, policyId } from '@forkless/model';
import { z } from 'zod';
import { defineRoute, page, pageQuery } from '../route';
import { timestamp } from './common';

const status = z.enum(['pending', 'approved', 'rejected', 'revoked', 'expired']);

export const waiverSchema = z.object({
  id: z.uuid(),
  target: z.string(),
  kind: z.enum(['rule', 'control']),
  modules: z.array(z.string()),
  reason: z.string(),
  expires_at: timestamp,
  status,
  automatic: z.boolean().describe('It applies to every download of its modules, without `disable`.'),
  requested_by: z.string(),
  mine: z.boolean().describe('The caller asked for it, and so may withdraw it.'),
  decided_by: z.string().nullable().describe('Who approved or rejected it.'),
  decided_at: timestamp.nullable(),
  decision_note: z.string().nullable(),
  revoked_by: z.string().nullable(),
  revoked_at: timestamp.nullable(),
  revocation_note: z.string().nullable(),
  created_at: timestamp,
});
export type WaiverView = z.output<typeof waiverSchema>;

export const listWaivers = defineRoute({
  method: 'GET',
  path: '/orgs/:org/waivers',
  summary: 'List waivers, newest first',
  access: 'read',
  query: pageQuery.extend({
    status: status.optional(),
    target: policyId.optional(),
    expires_before: z.iso.datetime({ offset: true }).optional(),
  }),
  response: page(waiverSchema),
});

export const getWaiver = defineRoute({
  method: 'GET',
  path: '/orgs/:org/waivers/:id',
  summary: 'Read a waiver',
  access: 'read',
  response: waiverSchema,
});

export const requestWaiver = defineRoute({
  method: 'POST',
  path: '/orgs/:org/waivers',
  summary: 'Ask to leave a rule or control out for some modules, until a date',
  access: 'waivers:request',
  status: 201,
  body: z.strictObject({
    target: policyId.describe('A rule or control id.'),
    modules: moduleGlobs,
    reason: freeText(2000).min(1),
    expires_at: z
      .union([z.iso.datetime({ offset: true }), z.iso.date()], { error: 'Give a date such as 2030-01-31' })
      .describe('A time, or a date, which lasts to its end in UTC.'),
  }),
  response: waiverSchema,
});

const note = freeText(2000).default('');
const decision = z.strictObject({ note }).prefault({});

export const approveWaiver = defineRoute({
  method: 'POST',
  path: '/orgs/:org/waivers/:id/approve',
  summary: 'Approve a pending waiver',
  access: 'policy:write',
  body: z.strictObject({ note, automatic: z.boolean().default(false) }).prefault({}),
  response: waiverSchema,
});

export const rejectWaiver = defineRoute({
  method: 'POST',
  path: '/orgs/:org/waivers/:id/reject',
  summary: 'Reject a pending waiver',
  access: 'policy:write',
  body: decision,
  response: waiverSchema,
});

export const revokeWaiver = defineRoute({
  method: 'POST',
  path: '/orgs/:org/waivers/:id/revoke',
  summary: "End a waiver early. An admin can end anyone's, a member their own",
  access: 'waivers:request',
  body: decision,
  response: waiverSchema,
});
