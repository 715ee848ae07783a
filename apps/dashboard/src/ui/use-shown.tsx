import { Anchor } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { formatNumber } from './format';

const STEP = 100;

/** The first of a list that can hold thousands, which would freeze the page, and a button for more if there are any. */
export function useShown<Item>(items: readonly Item[], atFirst: number): [shown: Item[], more: ReactNode] {
  const [count, setCount] = useState(atFirst);
  const hidden = items.length - count;
  const more = hidden > 0 && (
    <div>
      <Anchor
        component="button"
        type="button"
        fz="xs"
        c="dimmed"
        py={4}
        onClick={() => setCount(count + STEP)}
      >
        {hidden > STEP ? `Show ${STEP} of ${formatNumber(hidden)} more` : `Show ${hidden} more`}
      </Anchor>
    </div>
  );
  return [items.slice(0, count), more];
}
