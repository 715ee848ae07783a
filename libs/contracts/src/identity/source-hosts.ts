import { freeText } from '@forkless/model';
import { z } from 'zod';
import { defineRoute, page, pageQuery } from '../route';
import { credential, timestamp } from './fields';

const sourceHostSchema = z.object({
  id: z.string(),
  host: z.string(),
  has_credential: z.boolean(),
  created_at: timestamp,
  updated_at: timestamp,
});
export type SourceHostInfo = z.output<typeof sourceHostSchema>;

export const listSourceHosts = defineRoute({
  method: 'GET',
  path: '/orgs/:org/source-hosts',
  summary: 'List the hosts from which nested git and archive calls are fetched',
  access: 'read',
  query: pageQuery,
  response: page(sourceHostSchema),
});

export const putSourceHost = defineRoute({
  method: 'PUT',
  path: '/orgs/:org/source-hosts/:host',
  summary: 'Have nested git and archive calls to a host fetched and patched. An edit keeps the pins',
  access: 'org:admin',
  body: z
    .strictObject({
      credential: credential.describe('Never returned. Absent keeps the stored one, and null clears it.'),
    })
    .prefault({}),
  response: sourceHostSchema,
});

export const deleteSourceHost = defineRoute({
  method: 'DELETE',
  path: '/orgs/:org/source-hosts/:host',
  summary: 'Leave calls to a host unpatched again, and delete its pins',
  access: 'org:admin',
});

const named = {
  source: z.string().describe('The repository or archive, without any secret.'),
  ref: z.string().nullable().describe('Null for the default branch, and for an archive.'),
};

export const listSourcePins = defineRoute({
  method: 'GET',
  path: '/orgs/:org/source-pins',
  summary: 'List the commits and digests that nested git and archive calls are pinned to',
  access: 'read',
  query: pageQuery,
  response: page(z.object({ id: z.string(), ...named, revision: z.string(), pinned_at: timestamp })),
});

export const repinSources = defineRoute({
  method: 'POST',
  path: '/orgs/:org/repin-sources',
  summary: 'Move nested git and archive calls to what their refs and URLs lead to now',
  access: 'policy:write',
  body: z
    .strictObject({
      source: freeText(4000).optional().describe('As the list of pins has it. Absent: every one.'),
    })
    .prefault({}),
  response: z.object({
    moved: z.array(
      z.object({
        ...named,
        from: z.string(),
        to: z.string().nullable().describe('Null for a URL with a secret: the next build pins it anew.'),
      }),
    ),
    failed: z.array(z.object({ ...named, reason: z.string() })).describe('These stay as they were.'),
  }),
});
