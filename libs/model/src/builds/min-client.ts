import { z } from 'zod';

export const minClientSchema = z
  .object({ terraform: z.string(), opentofu: z.string() })
  .nullable()
  .describe('The oldest clients that can run what the controls added. Null if they added nothing.');
export type MinClient = z.output<typeof minClientSchema>;

/** By the block that a control writes. OpenTofu's first release was 1.6. */
export const minClient = {
  precondition: { terraform: '1.2', opentofu: '1.6' },
  check: { terraform: '1.5', opentofu: '1.6' },
};

/** What all the controls need together. */
export const minClientOf = (controls: readonly { readonly min_client?: MinClient }[]): MinClient =>
  controls
    .flatMap(({ min_client: needed }) => needed ?? [])
    .sort((a, b) => b.terraform.localeCompare(a.terraform, 'en', { numeric: true }))[0] ?? null;
