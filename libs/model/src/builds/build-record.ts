import { z } from 'zod';
import { changeSchema, manifestSchema, packageNotesSchema, ruleOutcomeSchema } from './manifest';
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
});

/** What a build did, or would have done had every rule applied. */
export const buildReportSchema = z.object({
  outcomes: z.record(
    z.string(),
    z.object({
      kind: z.enum(['rule', 'control']),
      outcome: ruleOutcomeSchema,
      message: z.string().nullable(),
      changes: z.array(changeSchema),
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
