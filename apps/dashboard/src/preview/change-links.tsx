import type { PreviewOutcome } from '@forkless/contracts';
import { Anchor } from '@mantine/core';
import { useState } from 'react';
import type { LineFocus } from '../code/diff-lines';
import { Hint } from '../ui/text';

const SHOWN_AT_FIRST = 3;

interface ChangeLinksProps {
  changes: PreviewOutcome['changes'];
  onFocus: (focus: LineFocus) => void;
}

export function ChangeLinks({ changes, onFocus }: ChangeLinksProps) {
  const [all, setAll] = useState(false);
  const places = [...new Map(changes.map((change) => [`${change.file}:${change.line}`, change]))];
  const shown = all ? places : places.slice(0, SHOWN_AT_FIRST);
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
      {shown.length < places.length && (
        <Anchor component="button" type="button" fz="xs" c="dimmed" py={4} onClick={() => setAll(true)}>
          Show all {places.length} changes
        </Anchor>
      )}
    </div>
  );
}
