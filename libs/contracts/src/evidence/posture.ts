import { severitySchema } from '@forkless/model';
import { z } from 'zod';
import { exportFormat, exportTypes } from '../identity/records';
import { defineRoute } from '../route';
import { selection, verdictCountsSchema } from './fields';

/** A workspace whose latest run is older than this has gone quiet. */
export const QUIET_DAYS = 14;

export type VerdictCounts = z.output<typeof verdictCountsSchema>;
export type PostureSelection = z.output<typeof selection>;

const postureStatus = z
  .enum(['fail', 'unknown', 'waived', 'pass', 'no_resources', 'no_control'])
  .describe(
    'The worst verdict. It is `unknown` too where a workspace did not judge a control. Only `pass` means passing.',
  );
export type PostureStatus = z.output<typeof postureStatus>;

const standing = { status: postureStatus, counts: verdictCountsSchema };

const frameworkPostureSchema = z.object({
  label: z.string(),
  name: z.string(),
  required: z.boolean().describe('The Enforced Baseline requires it.'),
  ...standing,
  clauses: z.record(postureStatus, z.int()).describe('How many of its clauses have each status.'),
});
export type FrameworkPosture = z.output<typeof frameworkPostureSchema>;

const postureSchema = z.object({
  ...standing,
  workspaces: z.object({ total: z.int(), quiet: z.int(), incomplete: z.int() }),
  quiet_days: z.int(),
  retention_days: z.int(),
  frameworks: z.array(frameworkPostureSchema).describe('The required ones first.'),
});
export type Posture = z.output<typeof postureSchema>;

export const getPosture = defineRoute({
  method: 'GET',
  path: '/orgs/:org/posture',
  summary: "Read the totals of all workspaces' latest verdicts, and each framework's",
  access: 'read',
  response: postureSchema,
});

const clausePostureSchema = z.object({
  clause: z.string(),
  ...standing,
  controls: z.array(z.string()),
  our_controls: z.array(z.string()).describe('Those of `controls` that are our own, model-labelled mapping.'),
  unchecked: z
    .int()
    .describe("How many more checks the framework's source maps to it. They are not counted."),
});
export type ClausePosture = z.output<typeof clausePostureSchema>;

export const getFrameworkPosture = defineRoute({
  method: 'GET',
  path: '/orgs/:org/posture/frameworks/:label',
  summary: "Read a framework's posture, clause by clause",
  access: 'read',
  response: frameworkPostureSchema.extend({
    source: z.string().describe('Who mapped its clauses to controls.'),
    items: z.array(clausePostureSchema).describe("Empty for an operator's framework, which has no clauses."),
  }),
});

export const exportFrameworkPosture = defineRoute({
  method: 'GET',
  path: '/orgs/:org/posture/frameworks/:label/export',
  summary: "Export a framework's clauses",
  access: 'read',
  query: z.object({ format: exportFormat }),
  produces: exportTypes,
});

const controlPostureSchema = z.object({
  id: z.string(),
  title: z.string().nullable().describe('Null for a control that this Forkless does not have.'),
  severity: severitySchema.nullable(),
  own: z.boolean().describe("It is one of the organization's own."),
  ...standing,
  failing_workspaces: z.int(),
  unjudged_workspaces: z.int().describe('Their latest upload did not judge it.'),
});
export type ControlPosture = z.output<typeof controlPostureSchema>;

export const listControlPosture = defineRoute({
  method: 'GET',
  path: '/orgs/:org/posture/controls',
  summary: "List each control's posture, the most failures first",
  access: 'read',
  query: selection.extend({ workspace: z.string().max(200).optional().describe("A workspace's name.") }),
  response: z.object({ items: z.array(controlPostureSchema) }),
});

export const getPostureTrend = defineRoute({
  method: 'GET',
  path: '/orgs/:org/posture/trend',
  summary: 'Read the totals as they stood at the end of each day',
  access: 'read',
  query: selection.extend({ days: z.coerce.number().int().min(1).max(366).default(30) }),
  response: z.object({
    days: z
      .array(verdictCountsSchema.extend({ date: z.iso.date(), workspaces: z.int() }))
      .describe('Every UTC day of the period, oldest first. The last is today.'),
  }),
});
