'use client';

import type { OrganizationView } from '@forkless/contracts';
import type { Permission } from '@forkless/model';
import { notFound, redirect, usePathname } from 'next/navigation';
import { createContext, type ReactNode, use } from 'react';
import { Empty } from '../ui/states';
import { signInHref } from './safe-path';
import { useViewer } from './viewer';

interface Org extends OrganizationView {
  userId: string;
  /** For the API's routes. */
  params: { org: string };
  href: (path: string) => string;
  can: (permission: Permission) => boolean;
}

const OrgContext = createContext<Org | null>(null);

export function OrgProvider({ slug, children }: { slug: string; children: ReactNode }) {
  const path = usePathname();
  const me = useViewer().me ?? redirect(signInHref(path));
  const org = me.organizations.find((candidate) => candidate.slug === slug) ?? notFound();
  const value: Org = {
    ...org,
    userId: me.id,
    params: { org: slug },
    href: (below) => `/orgs/${slug}${below}`,
    can: (permission) => org.permissions.includes(permission),
  };
  return <OrgContext value={value}>{children}</OrgContext>;
}

export const useOptionalOrg = () => use(OrgContext);

export function useOrg(): Org {
  const org = useOptionalOrg();
  if (!org) throw new Error('This component needs an OrgProvider above it.');
  return org;
}

/** For a page that the navigation does not offer to this role, but whose address can be typed. */
export function Requires({ permission, children }: { permission: Permission; children: ReactNode }) {
  const { can, role } = useOrg();
  if (can(permission)) return children;
  return (
    <Empty heading="h1" title="This page is not for your role">
      Your role in this organization is {role}. An admin can change it.
    </Empty>
  );
}
