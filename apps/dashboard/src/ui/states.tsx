'use client';

import { Button, Skeleton, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { SessionEnded } from '../api/client';
import { SignInAgain } from '../session/sign-in-again';
import { Notice } from './notice';

interface EmptyProps {
  title: string;
  heading?: 'h1' | 'p';
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ title, heading = 'p', action, children }: EmptyProps) {
  return (
    <Stack align="center" gap={6} px="md" py={children ? 48 : 28} ta="center">
      <Text component={heading} fw={children ? 600 : 400} c={children ? undefined : 'dimmed'}>
        {title}
      </Text>
      {children && (
        <Text size="sm" c="dimmed" maw={440}>
          {children}
        </Text>
      )}
      {action && <Stack mt="sm">{action}</Stack>}
    </Stack>
  );
}

function Loading({ rows = 4 }: { rows?: number }) {
  return (
    <Stack gap="sm" role="status" aria-label="Loading" aria-busy>
      {Array.from({ length: rows }, (_, row) => (
        <Skeleton key={row} height={36} opacity={0.6 - row / (rows * 2)} />
      ))}
    </Stack>
  );
}

export function Failure({ error, retry }: { error: Error; retry?: () => void }) {
  return (
    <Notice
      tone="bad"
      action={
        retry && (
          <Button size="xs" variant="default" onClick={retry}>
            Try again
          </Button>
        )
      }
    >
      {error.message} {error instanceof SessionEnded && <SignInAgain />}
    </Notice>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | undefined; mutate: () => Promise<unknown> };
  rows?: number;
  children: (data: Data) => ReactNode;
}

/** A query's loading, error and loaded states. A failed refresh keeps what is shown, and so what was typed. */
export function Loaded<Data>({ query, rows, children }: LoadedProps<Data>) {
  const { data, error } = query;
  return (
    <>
      {error && <Failure error={error} retry={() => void query.mutate()} />}
      {data === undefined ? !error && <Loading rows={rows} /> : children(data)}
    </>
  );
}
