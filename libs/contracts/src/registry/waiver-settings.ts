import { z } from 'zod';
import { defineRoute } from '../route';

const settings = z.strictObject({
  require_second_approver: z
    .boolean()
    .describe('Whoever asked for a waiver cannot approve it, and neither can a token that they made.'),
  max_days: z.int().min(1).max(3650).nullable().describe('How long a waiver may last. Null for no limit.'),
});

const settingsSchema = z.object({
  ...settings.shape,
  last_day: z.iso.date().nullable().describe('The latest that a waiver of today may end, in UTC.'),
});
export type WaiverSettings = z.output<typeof settingsSchema>;

export const getWaiverSettings = defineRoute({
  method: 'GET',
  path: '/orgs/:org/waiver-settings',
  summary: 'Read who may approve a waiver, and how long one may last',
  access: 'read',
  response: settingsSchema,
});

export const updateWaiverSettings = defineRoute({
  method: 'PATCH',
  path: '/orgs/:org/waiver-settings',
  summary: 'Change those settings. They bind pending waivers too, but not approved ones',
  access: 'org:admin',
  body: settings.partial(),
  response: settingsSchema,
});
