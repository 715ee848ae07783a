import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useShown } from './use-shown';

interface LongListProps<Item> {
  items: readonly Item[];
  atFirst?: number;
  children: (item: Item) => ReactNode;
}

export function LongList<Item>({ items, atFirst = 10, children }: LongListProps<Item>) {
  const [shown, more] = useShown(items, atFirst);
  return (
    <Stack gap={4} fz="sm" style={{ overflowWrap: 'anywhere' }}>
      {shown.map((item, index) => (
        <div key={index}>{children(item)}</div>
      ))}
      {more}
    </Stack>
  );
}
