import { z } from 'zod';
import { editsSchema, paramsSchema } from '../rules/rule-definition';

/** Edits in the rule language that make a resource meet its control. */
export const remedySchema = z.strictObject({
  /** What it does, as a sentence. */
  summary: z.string().min(1).max(500),
  /** What AWS charges for. Absent where it is free. */
  cost: z.string().min(1).max(500).optional(),
  /** Without a required one, the control is only checked. */
  params: paramsSchema,
  edits: editsSchema,
});

export type Remedy = z.infer<typeof remedySchema>;
