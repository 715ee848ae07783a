import { Paper, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { BareLink } from './link';
import { Hint } from './text';

interface Figure {
  label: string;
  mark?: ReactNode;
  value: string;
  href: string;
}

/** Four large numbers, each of which leads to what it counts. */
export function Figures({ figures }: { figures: readonly Figure[] }) {
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }} spacing="sm">
      {figures.map(({ label, mark, value, href }) => (
        <Paper key={label} component={BareLink} href={href} withBorder p="md" c="inherit">
          <Hint>
            {mark}
            {label}
          </Hint>
          <Text fz={{ base: 18, sm: 22 }} fw={600} lts="-0.02em">
            {value}
          </Text>
        </Paper>
      ))}
    </SimpleGrid>
  );
}
