import { z } from 'zod';
import { defineRoute, page, pageQuery } from '../route';
import { credential, timestamp } from './fields';

const upstreamSchema = z.object({
  id: z.string(),
  namespace: z.string(),
  url: z.string(),
  has_credential: z.boolean(),
  created_at: timestamp,
  updated_at: timestamp,
});
export type UpstreamInfo = z.output<typeof upstreamSchema>;

export const listUpstreams = defineRoute({
  method: 'GET',
  path: '/orgs/:org/upstreams',
  summary: "List the organization's private upstreams",
  access: 'read',
  query: pageQuery,
  response: page(upstreamSchema),
});

export const putUpstream = defineRoute({
  method: 'PUT',
  path: '/orgs/:org/upstreams/:namespace',
  summary:
    "Map a namespace to the organization's own registry or git template, which is tried first. An edit keeps the pins",
  access: 'org:admin',
  body: z.strictObject({
    url: z
      .string()
      .trim()
      .min(1)
      .max(2000)
      .describe(
        "A registry's URL, or `git+` and a URL template, perhaps with a `//folder` and a `?ref=` for its tags.",
      ),
    credential: credential.describe(
      'Never returned. Absent keeps the stored one, unless the origin changes; null clears it.',
    ),
    try_module: z
      .string()
      .trim()
      .max(200)
      .optional()
      .describe('The `name/provider` of a module that it must have. It is not stored.'),
  }),
  response: upstreamSchema.extend({
    trial: z
      .object({ ok: z.boolean(), message: z.string() })
      .describe('What trying it showed. One that can never work is not saved.'),
  }),
});

export const deleteUpstream = defineRoute({
  method: 'DELETE',
  path: '/orgs/:org/upstreams/:namespace',
  summary: 'Send a namespace back to the default upstream, and delete its pins',
  access: 'org:admin',
});
