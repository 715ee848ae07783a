'use client';

import { Anchor, type AnchorProps, Button, type ButtonProps } from '@mantine/core';
import NextLink, { useLinkStatus } from 'next/link';
import type { ComponentProps, ReactNode } from 'react';
import classes from './page.module.css';

/** A line along the top of the window, while the server renders the page that the link leads to. */
function Pending() {
  return useLinkStatus().pending && <span className={classes.pending} />;
}

/** Every page is rendered on demand, so prefetching a table's links would only load the server. */
export function BareLink({ children, ...props }: ComponentProps<typeof NextLink>) {
  return (
    <NextLink prefetch={false} {...props}>
      {children}
      <Pending />
    </NextLink>
  );
}

interface LinkProps {
  href: string;
  children: ReactNode;
}

export function Link(props: AnchorProps & LinkProps) {
  return <Anchor component={BareLink} {...props} />;
}

export function LinkButton(props: ButtonProps & LinkProps) {
  return <Button component={BareLink} {...props} />;
}
