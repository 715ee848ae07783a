import { z } from 'zod';
import {
  changeSchema,
  editCountSchema,
  fixSchema,
  manifestSchema,
  packageNotesSchema,
  ruleOutcomeSchema,
} from './manifest';
import { controlModeSchema } from '../policy/control-settings';
import { refusalCodeSchema } from '../refusal';

export const buildStatusSchema = z.enum(['queued', 'running', 'succeeded', 'failed']);
export const buildStageSchema = z.enum(['queued', 'fetching', 'patching', 'storing', 'done']);
export const buildPurposeSchema = z.enum(['download', 'preview', 'impact']);
export const buildErrorSchema = z.object({
  code: refusalCodeSchema,
  message: z.string(),
  passing: z.boolean(),
});

export const fileDiffSchema = z.object({
  path: z.string(),
  unified: z.string(),
  additions: z.int(),
  deletions: z.int(),
  executable: z.boolean().optional().describe('Given where that changes, and for a new file that is.'),
  sha256: z
    .string()
    .optional()
    .describe('Of a binary file as it is served, since its diff does not show it.'),
});

/** What a report says of a control, beside its outcome. */
export const controlDetailSchema = z.object({
  mode: controlModeSchema.describe('`warn` if it only warns anywhere in the package.'),
  verdict: z
    .enum(['dead_end', 'needs_input', 'decided_at_plan', 'declared', 'fixed', 'satisfied'])
    .nullable()
    .describe("How a call with the module's defaults fares. Null where it checks nothing."),
  inputs: z.array(z.string()).describe("The module's inputs that cure a violation, the likeliest first."),
  missing_params: z.array(z.string()).describe('With these parameters, its remedy would fix it.'),
  params: z.record(z.string(), z.unknown()),
  cost: z.string().nullable().describe('What AWS charges for its fixes, made or waiting for a parameter.'),
  fixes: z.array(fixSchema.extend({ unified: z.string() })),
});
export type ControlDetail = z.output<typeof controlDetailSchema>;

/** What a build did, or would have done had every rule applied. */
export const buildReportSchema = z.object({
  outcomes: z.record(
    z.string(),
    z.object({
      kind: z.enum(['rule', 'control']),
      outcome: ruleOutcomeSchema,
      message: z.string().nullable(),
      changes: z.array(changeSchema),
      edits: z.array(editCountSchema).optional().describe('For a rule.'),
      // A rule has none of these, and nor has a control in an older report.
      ...controlDetailSchema.partial().shape,
    }),
  ),
  files: z.array(fileDiffSchema),
  inputs: z.array(
    z.object({
      name: z.string(),
      type: z.string().nullable(),
      description: z.string().nullable(),
      default: z.string().nullable(),
      required: z.boolean(),
    }),
  ),
  outputs: z.array(
    z.object({ name: z.string(), description: z.string().nullable(), sensitive: z.boolean() }),
  ),
  ...packageNotesSchema.shape,
  /** Null when nothing is served. */
  manifest: manifestSchema.nullable(),
});

export type BuildStatus = z.infer<typeof buildStatusSchema>;
export type BuildStage = z.infer<typeof buildStageSchema>;
export type BuildPurpose = z.infer<typeof buildPurposeSchema>;
export type BuildError = z.infer<typeof buildErrorSchema>;
export type BuildReport = z.infer<typeof buildReportSchema>;
export type FileDiff = z.infer<typeof fileDiffSchema>;
