'use client';

import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { useViewer } from '../session/viewer';
import { LinkButton } from '../ui/link';
import { AccountMenu } from './account-menu';
import { Main, NavDrawer, NavItem, SkipLink } from './frame';
import { Logo } from './logo';
import classes from './shell.module.css';
import { ThemeToggle } from './theme-toggle';

const links = ['Playground', 'Rules', 'Controls', 'Frameworks', 'Guides'].map((label) => (
  <NavItem key={label} label={label} href={`/${label.toLowerCase()}`} />
));

/** Around the pages that belong to no organization. */
export function SiteShell({ children }: { children: ReactNode }) {
  const { me, instance } = useViewer();
  return (
    <>
      <header className={classes.header}>
        <SkipLink />
        <NavDrawer>
          <nav aria-label="Site">{links}</nav>
        </NavDrawer>
        <Logo />
        <Group component="nav" aria-label="Site" visibleFrom="md" gap={2} ml="md">
          {links}
        </Group>
        <Group gap="xs" ml="auto" wrap="nowrap">
          <ThemeToggle />
          <LinkButton size="xs" variant="default" href={me ? '/' : '/sign-in'}>
            {me ? 'Dashboard' : 'Sign in'}
          </LinkButton>
          {!me && instance.sign_up && (
            <LinkButton size="xs" href="/sign-up" visibleFrom="xs">
              Sign up
            </LinkButton>
          )}
          {me && <AccountMenu me={me} />}
        </Group>
      </header>
      <Main>{children}</Main>
    </>
  );
}
