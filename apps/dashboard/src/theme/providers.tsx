'use client';

import { MantineProvider } from '@mantine/core';

import { Notifications } from '@mantine/notifications';
import { type ReactNode, useEffect, useState } from 'react';
import { guardLeaving } from '../ui/leaving';
import { cssVariablesResolver, theme } from './theme';

export function Providers({ nonce, children }: { nonce: string; children: ReactNode }) {
  // A refresh of the layout brings a new nonce, but the document keeps its first policy.
  const [documentNonce] = useState(nonce);

  useEffect(() => {
    // Where the scroll lock of Mantine's dialogs looks for its style's nonce.
    Object.assign(globalThis, { __webpack_nonce__: documentNonce });
  }, [documentNonce]);

  useEffect(() => guardLeaving(), []);

  return (
    <MantineProvider
      theme={theme}
      cssVariablesResolver={cssVariablesResolver}
      defaultColorScheme="auto"
      getStyleNonce={() => documentNonce}
    >
      <Notifications />
      {children}
    </MantineProvider>
  );
}
