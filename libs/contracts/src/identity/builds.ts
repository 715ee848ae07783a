import {
  buildErrorSchema,
  buildPurposeSchema,
  buildReportSchema,
  buildStageSchema,
  buildStatusSchema,
} from '@forkless/model';
import { z } from 'zod';
import { defineRoute, page, pageQuery } from '../route';
import { timestamp } from './fields';
import { exportFormat, exportTypes, filterText, moduleFilter, period } from './records';

export const buildSummarySchema = z.object({
  id: z.string(),
  created_at: timestamp,
  module: z.string(),
  version: z.string(),
  host: z.string(),
  purpose: buildPurposeSchema,
  status: buildStatusSchema,
  stage: buildStageSchema,
  snapshot_id: z.string().nullable(),
  rules: z.array(z.string()),
  frameworks: z.array(z.string()),
  outcomes: z.record(z.string(), z.string()).describe("Each rule's and control's outcome, by id."),
  files_changed: z.int().nullable(),
  duration_ms: z.int().nullable(),
  archive_sha256: z.string().nullable(),
  error: buildErrorSchema.nullable(),
});
export type BuildSummary = z.output<typeof buildSummarySchema>;

const buildDetailSchema = buildSummarySchema.extend({
  snapshot_number: z.int().nullable(),
  pinned_at: timestamp
    .nullable()
    .describe("When this version's files were fetched. Every later build reads those same files."),
  retried_as: z.string().nullable().describe('The newest build that a retry made in place of this one.'),
  report: buildReportSchema
    .nullable()
    .describe('Outcomes with their lines, the diff by file, and the manifest.'),
});
export type BuildDetail = z.output<typeof buildDetailSchema>;

const filters = period.extend({
  module: moduleFilter,
  status: buildStatusSchema.optional(),
  purpose: buildPurposeSchema.optional(),
  rule: filterText.describe('Builds that received this rule.'),
});
export type BuildFilters = z.output<typeof filters>;

export const listBuilds = defineRoute({
  method: 'GET',
  path: '/orgs/:org/builds',
  summary: 'List the builds, newest first',
  access: 'read',
  query: filters.extend(pageQuery.shape),
  response: page(buildSummarySchema),
});

export const exportBuilds = defineRoute({
  method: 'GET',
  path: '/orgs/:org/builds/export',
  summary: 'Export the builds',
  access: 'read',
  query: filters.extend({ format: exportFormat }),
  produces: exportTypes,
});

export const getBuild = defineRoute({
  method: 'GET',
  path: '/orgs/:org/builds/:id',
  summary: 'Read a build. Its downloads are at /downloads?build_id=',
  access: 'read',
  response: buildDetailSchema,
});

export const retryBuild = defineRoute({
  method: 'POST',
  path: '/orgs/:org/builds/:id/retry',
  summary: "Build a failed build's pinned package again, under today's policy",
  access: 'policy:write',
  response: buildDetailSchema,
  status: 202,
});
