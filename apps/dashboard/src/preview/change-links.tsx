import type { PreviewOutcome } from '@forkless/contracts';
import { Anchor } from '@mantine/core';
import { useState } from 'react';
import type { LineFocus } from '../code/diff-lines';
import { formatNumber } from '../ui/format';
import { Hint } from '../ui/text';

const SHOWN_AT_FIRST = 3;
/** A rule can change thousands of places, and drawing them all would freeze the page. */
const STEP = 100;

interface ChangeLinksProps {
  changes: PreviewOutcome['changes'];
  onFocus: (focus: LineFocus) => void;
}

export function ChangeLinks({ changes, onFocus }: ChangeLinksProps) {
  const [count, setCount] = useState(SHOWN_AT_FIRST);
  const places = [...new Map(changes.map((change) => [`${change.file}:${change.line}`, change]))];
  const shown = places.slice(0, count);
  const hidden = places.length - shown.length;
  return (
    <div>
      {shown.map(([place, { file, line, address }]) => (
        <Hint key={place}>
          <Anchor component="button" type="button" ta="left" py={4} onClick={() => onFocus({ file, line })}>
            {place}
          </Anchor>{' '}
          {address}
        </Hint>
      ))}
      {hidden > 0 && (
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
      )}
    </div>
  );
}
