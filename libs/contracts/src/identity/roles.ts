import { z } from 'zod';
import { type Permission, permissions } from '../route';

export const roleSchema = z.enum(['owner', 'admin', 'member', 'auditor']);
export type Role = z.infer<typeof roleSchema>;

export const rolePermissions: Record<Role, readonly Permission[]> = {
  owner: permissions,
  admin: permissions.filter((permission) => permission !== 'org:own'),
  member: ['download', 'read', 'waivers:request', 'tokens:own'],
  auditor: ['read'],
};

export const permissionDescriptions: Record<Permission, string> = {
  download: 'Download modules',
  read: 'Read policy, builds, downloads and the audit log',
  'waivers:request': 'Ask for waivers',
  'tokens:own': 'Make and revoke personal tokens',
  'policy:write': 'Change the Baseline, rulesets and rules, and decide on waivers',
  'org:admin': 'Manage members, service tokens and upstreams',
  'org:own': 'Manage owners',
};
