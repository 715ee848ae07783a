'use client';

import { Button, Center } from '@mantine/core';
import { Empty } from '../ui/states';

export default function PageError({ retry }: { retry: () => void }) {
  return (
    <Center component="main" mih="70vh">
      <Empty
        heading="h1"
        title="This page could not be shown"
        action={<Button onClick={retry}>Try again</Button>}
      >
        The Forkless API may be unreachable. The server&apos;s log has the cause.
      </Empty>
    </Center>
  );
}
