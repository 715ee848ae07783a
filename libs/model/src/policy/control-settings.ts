import { z } from 'zod';
import { MAX_POLICY_ENTRIES, moduleGlobs, policyId } from './entries';

const MAX_OVERRIDES = 100;
/** A build's policy repeats an override's globs for each control that it selects. */
const MAX_SCOPE_GLOBS = 300;
const MAX_PARAMS = 50;

export const controlModeSchema = z.enum(['block', 'warn']);
export const severitySchema = z.enum(['low', 'medium', 'high', 'critical']);

const teamGlob = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9_*?-]{1,64}$/, "Use a team's name, where * and ? are wildcards");
export const teamGlobs = z.array(teamGlob).min(1).max(100);

export const controlParamsSchema = z
  .record(z.string().max(64), z.unknown())
  .refine(
    (params) => Object.keys(params).length <= MAX_PARAMS,
    `is past the limit of ${MAX_PARAMS} parameters`,
  );

export const controlOverrideSchema = z
  .strictObject({
    controls: z.array(policyId).min(1).max(MAX_POLICY_ENTRIES).optional(),
    frameworks: z.array(policyId).min(1).max(100).optional().describe('Labels.'),
    severities: z.array(severitySchema).min(1).max(4).optional(),
    modules: moduleGlobs.optional(),
    teams: teamGlobs.optional().describe("Globs on the caller's teams."),
    mode: controlModeSchema.optional(),
    fix: z.boolean().optional(),
    params: controlParamsSchema.optional().describe('Each goes to the selected controls that declare it.'),
  })
  .refine(
    ({ mode, fix, params = {} }) => mode !== undefined || fix !== undefined || Object.keys(params).length > 0,
    'This override sets nothing: give it a mode, fix or params',
  )
  .describe('It applies where every selector that it has matches.');
export type ControlOverride = z.output<typeof controlOverrideSchema>;

/** Of a Baseline and of a ruleset. None is filled in, since one that is absent leaves the choice to others. */
export const controlSettingsSchema = z.object({
  control_mode: controlModeSchema
    .optional()
    .describe('Absent: controls block, but one that joined a framework after its release warns.'),
  fix: z.boolean().optional().describe('Writes the remedies into the module. Absent: false.'),
  control_overrides: z
    .array(controlOverrideSchema)
    .max(MAX_OVERRIDES, `is past the limit of ${MAX_OVERRIDES} overrides`)
    .refine(
      (overrides) =>
        overrides.flatMap(({ modules = [], teams = [] }) => [...modules, ...teams]).length <= MAX_SCOPE_GLOBS,
      `is past the limit of ${MAX_SCOPE_GLOBS} module and team globs in all`,
    )
    .optional()
    .describe('A later entry wins.'),
});
export type ControlSettingsConfig = z.output<typeof controlSettingsSchema>;
