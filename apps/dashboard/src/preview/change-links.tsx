import type { PreviewOutcome } from '@forkless/contracts';
import { Anchor } from '@mantine/core';
import type { LineFocus } from '../code/diff-lines';
import { Hint } from '../ui/text';
import { useShown } from '../ui/use-shown';

const SHOWN_AT_FIRST = 3;

interface ChangeLinksProps {
  changes: PreviewOutcome['changes'];
  onFocus: (focus: LineFocus) => void;
}

export function ChangeLinks({ changes, onFocus }: ChangeLinksProps) {
  const places = [...new Map(changes.map((change) => [`${change.file}:${change.line}`, change]))];
  const [shown, more] = useShown(places, SHOWN_AT_FIRST);
  return (
    <div>
      {shown.map(([place, { file, line, address, action }]) => {
        // A change to a whole file has the file as its address, and perhaps no line to point to.
        const [link, what] = address === file ? [file, action] : [place, address];
        return (
          <Hint key={place}>
            <Anchor component="button" type="button" ta="left" py={4} onClick={() => onFocus({ file, line })}>
              {link}
            </Anchor>{' '}
            {what}
          </Hint>
        );
      })}
      {more}
    </div>
  );
}
