import { Box, Burger, Drawer } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { SignInAgain } from '../session/sign-in-again';
import { useViewer } from '../session/viewer';
import { DialogHost } from '../ui/dialog-host';
import { BareLink } from '../ui/link';
import { Notice } from '../ui/notice';
import { Logo } from './logo';
import classes from './shell.module.css';

export interface Destination {
  href: string;
  label: string;
  icon?: LucideIcon;
  /** The pages below it are not part of it. */
  exact?: boolean;
}

export function NavItem({ href, label, icon: Icon, exact }: Destination) {
  const path = usePathname();
  const current = path === href || (!exact && path.startsWith(`${href}/`));
  return (
    <BareLink href={href} className={classes.item} aria-current={current ? 'page' : undefined}>
      {Icon && <Icon size={15} aria-hidden />}
      {label}
    </BareLink>
  );
}

/** The navigation of a narrow screen. Going anywhere closes it. */
export function NavDrawer({ children }: { children: ReactNode }) {
  const path = usePathname();
  const [openedAt, setOpenedAt] = useState<string>();
  if (openedAt && openedAt !== path) setOpenedAt(undefined);
  return (
    <>
      <Burger hiddenFrom="md" size="sm" aria-label="Open the navigation" onClick={() => setOpenedAt(path)} />
      <Drawer opened={openedAt === path} onClose={() => setOpenedAt(undefined)} size={280} title={<Logo />}>
        {children}
      </Drawer>
    </>
  );
}

export function SkipLink() {
  return (
    <a href="#content" className={classes.skip}>
      Skip to the content
    </a>
  );
}

export function Main({ children }: { children: ReactNode }) {
  return (
    <main id="content" tabIndex={-1} className={classes.main}>
      {useViewer().sessionEnded && (
        <Box mb="lg">
          <Notice tone="warn" title="Your session has ended">
            Your edits are still here. <SignInAgain />, then come back and save them.
          </Notice>
        </Box>
      )}
      <DialogHost>{children}</DialogHost>
    </main>
  );
}
