import { z } from 'zod';
import { conditionSchema, resourceTypeSchema } from './condition';
import { remedySchema } from './remedy-definition';

export const controlCheckSchema = z.strictObject({
  resource: z.array(resourceTypeSchema).min(1),
  /** A resource that meets this is exempt. */
  unless: conditionSchema.optional(),
  /** `absent` forbids the resource, whatever its arguments. */
  require: z.union([z.literal('absent'), conditionSchema]),
});

export const controlDefinitionSchema = z.strictObject({
  id: z.string().regex(/^[a-z][a-z0-9_]*$/),
  title: z.string().min(1),
  description: z.string().min(1),
  /** What is wrong when the check fails: the clause after `Control '<id>':`. */
  problem: z.string().min(1),
  fix: z.string().min(1),
  severity: z.enum(['low', 'medium', 'high', 'critical']),
  /** No framework turns it on: Terraform cannot satisfy it under ordinary credentials. */
  opt_in: z.boolean().default(false),
  checks: z.array(controlCheckSchema).min(1),
  /** By resource type, the checked or remedied paths whose change replaces a live resource. */
  replaces: z.record(resourceTypeSchema, z.array(z.string()).min(1)).optional(),
  /** What to do for a live resource, where `replaces` says that the `fix` would replace it. */
  instead: z.string().min(1).optional(),
  remedy: remedySchema.optional(),
  /** Why no remedy is safe. */
  no_remedy: z.string().min(1).optional(),
});

export type ControlCheck = z.infer<typeof controlCheckSchema>;
export type ControlDefinition = z.infer<typeof controlDefinitionSchema>;

export function controlResourceTypes(control: ControlDefinition): string[] {
  return [...new Set(control.checks.flatMap((check) => check.resource))];
}
