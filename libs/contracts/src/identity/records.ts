import { z } from 'zod';
import { moment } from './fields';

export const period = z.object({
  since: moment.optional().describe('From this time or UTC day on.'),
  until: z
    .union(
      [z.iso.datetime({ offset: true }), z.iso.date().transform((day) => `${day}T23:59:59.999Z`)],
      'must be a date such as 2030-01-31, or a time such as 2030-01-31T12:00:00Z',
    )
    .optional()
    .describe('Up to this time, or to the end of this UTC day.'),
});

export const filterText = z
  .string()
  .trim()
  .toLowerCase()
  .max(300)
  .transform((text) => text || undefined)
  .optional();
export const moduleFilter = filterText.describe('`namespace/name/provider`.');

export const exportFormat = z.enum(['csv', 'jsonl']).default('csv');
export type ExportFormat = z.output<typeof exportFormat>;
export const exportTypes = ['text/csv', 'application/jsonl'];

export const tokenReference = z.object({ id: z.string(), name: z.string(), maker: z.string() });
