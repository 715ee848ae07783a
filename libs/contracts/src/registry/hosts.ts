import { freeText, loginServiceSchema, MAX_POLICY_ENTRIES, policyId } from '@forkless/model';
import { z } from 'zod';
import { defineRoute, page, pageQuery } from '../route';
import { frameworkSchema } from './catalog';

const wholeList = pageQuery.extend({ limit: pageQuery.shape.limit.unwrap().default(200) });

export const hostSchema = z.object({
  label: z.string(),
  kind: z.enum(['organization', 'registry', 'framework']),
  name: z.string(),
  hostname: z.string().describe('For the registry form, and for `host` and `credentials` blocks.'),
  url: z.string().describe('The host under its path prefix. The URL form adds `/namespace/name/provider`.'),
  modules_url: z.string().describe('`modules.v1` for a `host` block.'),
  login_service: loginServiceSchema.describe('`login.v1` for a `host` block.'),
  providers_url: z.string().describe('`providers.v1` for mirror mode, without the public name at its end.'),
  usable: z.boolean().describe("False when the Baseline confines tokens to the organization's host."),
});
export type HostInfo = z.output<typeof hostSchema>;

export const listHosts = defineRoute({
  method: 'GET',
  path: '/orgs/:org/hosts',
  summary: "List the hosts that the organization's tokens can download from",
  access: 'download',
  query: wholeList,
  response: page(hostSchema),
});

const frameworkHostSchema = frameworkSchema.extend({
  controls: z.array(z.string()),
  required_by: z.array(z.string()).describe('The organizations whose draft or Enforced Baseline names it.'),
});

export const listFrameworkHosts = defineRoute({
  method: 'GET',
  path: '/admin/frameworks',
  summary: 'List every framework host, on or off',
  access: 'operator',
  query: wholeList,
  response: page(frameworkHostSchema),
});

export const putFrameworkHost = defineRoute({
  method: 'PUT',
  path: '/admin/frameworks/:label',
  summary: 'Switch a framework host on or off, or define one from control ids',
  access: 'operator',
  body: z.strictObject({
    enabled: z.boolean().optional().describe('Absent: as it was, and on for a new host.'),
    name: freeText(200).min(1).optional(),
    controls: z.array(policyId).min(1).max(MAX_POLICY_ENTRIES).optional(),
  }),
  response: frameworkHostSchema,
});

export const deleteFrameworkHost = defineRoute({
  method: 'DELETE',
  path: '/admin/frameworks/:label',
  summary: 'Delete a framework host that an operator defined',
  access: 'operator',
  query: z.object({
    force: z
      .stringbool()
      .optional()
      .describe('Even if a Baseline requires it. Drafts then name its controls in its place.'),
  }),
});
