import { controlModeSchema, MAX_POLICY_ENTRIES } from '@forkless/model';
import { z } from 'zod';
import { defineRoute } from '../route';
import { timestamp } from './common';

const ids = z.array(z.string().max(200)).max(MAX_POLICY_ENTRIES).default([]);

export const MAX_GIT_SOURCES = 10;

const gitSourceSchema = z.object({
  module: z.string().nullable().describe('Null if no upstream leads there, and its name tells nothing.'),
  release: z
    .object({
      version: z.string(),
      folder: z.string().describe('Where the module lies in what a client fetches from the source, or `.`.'),
      subdir: z.string().describe('The folder that the source names in the module, or `.`.'),
      commit: z
        .string()
        .nullable()
        .describe('If the source is at this commit, it holds the code that is served.'),
      upstream_digest: z.string().nullable().describe('As in a manifest.'),
      doubt: z
        .enum(['other_upstream', 'floating_tag'])
        .nullable()
        .describe('Why the source may well hold other code than the release.'),
      nested_path_module: z
        .boolean()
        .describe('It calls a module whose `path.module` moves if that is vendored.'),
    })
    .nullable()
    .describe("Null with a refusal, and for a ref that is no release's tag."),
  refusal: z.string().nullable(),
});
export type GitSourceInfo = z.output<typeof gitSourceSchema>;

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
    git_sources: z
      .array(
        z.strictObject({
          source: z.string().max(4000).describe('A git or archive source. Nothing is fetched from it.'),
          provider: z
            .string()
            .regex(/^[0-9a-z]{1,64}$/)
            .describe('For an upstream whose template has no `{provider}`.'),
        }),
      )
      .max(MAX_GIT_SOURCES)
      .default([])
      .describe('Sources to find among the modules of the upstreams. A release that is found gets pinned.'),
  }),
  response: z.object({
    snapshot: z.object({ id: z.uuid(), number: z.number() }).nullable().describe('The Enforced Baseline.'),
    waivers: z
      .array(z.object({ id: z.uuid(), target: z.string(), expires_at: timestamp }))
      .describe('Those in force now. Any other has lapsed or was revoked.'),
    calls: z
      .array(z.object({ rules_hash: z.string().nullable(), refusal: z.string().nullable() }))
      .describe('In the order asked; each has one of the two.'),
    git_sources: z.array(gitSourceSchema).describe('In the order asked.'),
  }),
});
