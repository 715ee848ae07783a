import { fixEffectsSchema, impactItemSchema } from '@forkless/model';
import { z } from 'zod';
import { defineRoute } from '../route';
import { etag, timestamp } from './common';
import { previewResultSchema } from './previews';

export const impactReportSchema = z.object({
  id: z.uuid(),
  status: z.enum(['running', 'done']),
  done: z.number(),
  total: z.number(),
  truncated: z.boolean().describe('More was downloaded than a report holds; the most used is in it.'),
  baseline_etag: etag.describe("The report is out of date when this is not the Baseline's ETag."),
  author: z.string(),
  created_at: timestamp,
  fix_effects: fixEffectsSchema.describe('Those of all its items.'),
  items: z.array(impactItemSchema.extend({ id: z.string().describe('The same in every report.') })),
});
export type ImpactReportView = z.output<typeof impactReportSchema>;

export const startImpactReport = defineRoute({
  method: 'POST',
  path: '/orgs/:org/baseline/impact',
  summary: 'Build the draft for the module versions that the organization downloaded',
  access: 'policy:write',
  status: 202,
  response: impactReportSchema,
});

export const getLatestImpactReport = defineRoute({
  method: 'GET',
  path: '/orgs/:org/baseline/impact',
  summary: 'Read the newest impact report, if there is one',
  access: 'read',
  response: z.object({ latest: impactReportSchema.nullable() }),
});

export const getImpactReport = defineRoute({
  method: 'GET',
  path: '/orgs/:org/baseline/impact/:id',
  summary: 'Read an impact report and its progress',
  access: 'read',
  response: impactReportSchema,
});

export const getImpactDiff = defineRoute({
  method: 'GET',
  path: '/orgs/:org/baseline/impact/:id/items/:item/diff',
  summary: 'Read how the draft would change the files that one item is served today',
  access: 'read',
  response: previewResultSchema.pick({ files: true }),
});
