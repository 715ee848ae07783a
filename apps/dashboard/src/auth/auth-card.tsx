import { Paper, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface AuthCardProps {
  title: string;
  description?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

export function AuthCard({ title, description, footer, children }: AuthCardProps) {
  return (
    <>
      <Paper withBorder radius={12} p={28} w="100%">
        <Stack gap="md">
          <div>
            <Title order={1} fz="1.25rem">
              {title}
            </Title>
            {description && (
              <Text size="sm" c="dimmed" mt={4}>
                {description}
              </Text>
            )}
          </div>
          {children}
        </Stack>
      </Paper>
      {footer && (
        <Text size="sm" c="dimmed" ta="center">
          {footer}
        </Text>
      )}
    </>
  );
}
