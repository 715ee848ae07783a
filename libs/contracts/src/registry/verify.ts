import { controlModeSchema, MAX_POLICY_ENTRIES } from '@forkless/model';
import { z } from 'zod';
import { defineRoute } from '../route';
import { timestamp } from './common';

const ids = z.array(z.string().max(200)).max(MAX_POLICY_ENTRIES).default([]);

export const resolveCalls = defineRoute({
  method: 'POST',
  path: '/orgs/:org/policy/resolve',
  summary: "Tell what a download of each module call would get now, to compare with a manifest's `posture`",
  access: 'download',
  body: z.strictObject({
    calls: z
      .array(
        z.strictObject({
          host: z.string().max(300).describe('A label, or a host name under the domain.'),
          module: z.string().max(300).describe('`namespace/name/provider`.'),
          version: z.string().max(200),
          ruleset: z.string().max(100).optional(),
          add_rules: ids,
          disable: ids,
          mode: controlModeSchema.optional(),
          fix: z.boolean().optional(),
        }),
      )
      .max(MAX_POLICY_ENTRIES),
  }),
  response: z.object({
    snapshot: z.object({ id: z.uuid(), number: z.number() }).nullable().describe('The Enforced Baseline.'),
    waivers: z
      .array(z.object({ id: z.uuid(), target: z.string(), expires_at: timestamp }))
      .describe('Those in force now. Any other has lapsed or was revoked.'),
    calls: z
      .array(z.object({ rules_hash: z.string().nullable(), refusal: z.string().nullable() }))
      .describe('In the order asked; each has one of the two.'),
  }),
});
