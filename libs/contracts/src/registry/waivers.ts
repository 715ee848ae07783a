import { freeText, moduleGlobs, policyId, teamGlobs } from '@forkless/model';
import { z } from 'zod';
import { defineRoute, page, pageQuery } from '../route';
import { timestamp } from './common';

const status = z.enum(['pending', 'approved', 'rejected', 'revoked', 'expired']);
// Its form is checked later, once its size is known to be small.
const condition = z.record(z.string(), z.unknown());

export const waiverSchema = z.object({
  id: z.uuid(),
  target: z.string(),
  kind: z.enum(['rule', 'control']),
  modules: z.array(z.string()),
  teams: z.array(z.string()).nullable().describe('Null for every caller.'),
  where: condition.nullable().describe('Null for every resource.'),
  reason: z.string(),
  expires_at: timestamp,
  status,
  automatic: z.boolean().describe('It applies to every download of its modules, without `disable`.'),
  fix_warning: z
    .string()
    .nullable()
    .describe('For an open waiver of a control that is fixed: what it undoes.'),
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
    teams: teamGlobs.nullish().describe("Globs on the caller's teams. Absent: every caller."),
    where: condition
      .nullish()
      .describe(
        'For a control: the resources that are waived, such as `{"path": "bucket", "in": ["logs"]}`.',
      ),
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
