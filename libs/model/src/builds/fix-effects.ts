import { z } from 'zod';

const fixEffectSchema = z.object({
  control: z.string(),
  resource: z.string().describe('An address in an impact report, and elsewhere a resource type.'),
  effect: z.enum(['deletes', 'replaces', 'may_replace']),
  summary: z.string(),
});
export type FixEffect = z.output<typeof fixEffectSchema>;

/** What a change of policy costs in live resources. */
export const fixEffectsSchema = z.object({
  now: z.array(fixEffectSchema).describe('What the next apply destroys, since a fix ends or changes.'),
  later: z.array(fixEffectSchema).describe('What the fixes that begin would destroy if switched off again.'),
});
export type FixEffects = z.output<typeof fixEffectsSchema>;
