import { Box, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { WithViewer } from '../../server/viewer';
import { Logo } from '../../shell/logo';

export default function AuthLayout({ children }: { children: ReactNode }) {
  return (
    <WithViewer>
      <Box component="main" bg="var(--canvas)" mih="100dvh" px="md" py="10vh">
        <Stack align="center" gap="lg" maw={400} mx="auto">
          <Logo />
          {children}
        </Stack>
      </Box>
    </WithViewer>
  );
}
