'use client';

import { Anchor, type AnchorProps, Button, type ButtonProps } from '@mantine/core';
import NextLink from 'next/link';
import type { ComponentProps, ReactNode } from 'react';

/** Every page is rendered on demand, so prefetching a table's links would only load the server. */
export function BareLink(props: ComponentProps<typeof NextLink>) {
  return <NextLink prefetch={false} {...props} />;
}

interface Target {
  href: string;
  children: ReactNode;
}

export function Link(props: AnchorProps & Target) {
  return <Anchor component={BareLink} {...props} />;
}

export function LinkButton(props: ButtonProps & Target) {
  return <Button component={BareLink} {...props} />;
}
