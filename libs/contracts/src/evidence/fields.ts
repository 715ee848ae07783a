import { policyId } from '@forkless/model';
import { z } from 'zod';

export const verdictCountsSchema = z
  .object({ pass: z.int(), fail: z.int(), unknown: z.int(), waived: z.int() })
  .describe('Verdicts: one for each resource and each control that is about it.');

export const selection = z.object({
  framework: policyId.optional().describe("A framework's label. Absent: every control."),
  clause: z.string().trim().min(1).max(200).optional().describe('One of its clauses.'),
  control: policyId.optional(),
});

/** These cursors hold a name or an address. */
export const longCursor = z.string().max(8000).optional();
