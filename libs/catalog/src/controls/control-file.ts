import { controlCheckSchema, controlDefinitionSchema } from '@forkless/engine';
import { z } from 'zod';

/**
 * A resource's body as data. An object is a nested block and a list of objects is several; `{ $json: ... }`
 * is a JSON document; a key that starts with `aws_` is a companion resource; `null` leaves the key unset.
 */
export type CaseBody = Readonly<Record<string, unknown>>;

const bodySchema = z.record(z.string(), z.unknown());
const casesSchema = z.union([bodySchema.transform((body) => [body]), z.array(bodySchema).min(1)]);

/** A control as its data file has it: the definition, and for each check the cases that show it. */
export const controlFileSchema = controlDefinitionSchema.extend({
  checks: z.array(controlCheckSchema.extend({ pass: casesSchema, fail: casesSchema })).min(1),
});

export type ControlFile = z.infer<typeof controlFileSchema>;
