import type { ControlDetail } from '@forkless/model';
import { paramLines } from '../rules/value-text';
import { Tag } from '../ui/status';
import { Hint, Prose } from '../ui/text';

export const asCode = (names: readonly string[]) => names.map((name) => `\`${name}\``).join(', ');

export function ModeTag({ mode }: Pick<ControlDetail, 'mode'>) {
  return <Tag tone={mode === 'warn' ? 'warn' : 'plain'}>{mode === 'warn' ? 'Warns' : 'Blocks'}</Tag>;
}

interface ControlNotesProps {
  control: Partial<Pick<ControlDetail, 'missing_params' | 'params' | 'cost'>>;
  more: readonly (string | false | undefined)[];
}

/** What a Baseline's table and a preview's row both say of a control. */
export function ControlNotes({
  control: { missing_params: missing = [], params, cost },
  more,
}: ControlNotesProps) {
  const notes = [
    missing.length > 0 && `Its remedy needs the parameter ${asCode(missing)}.`,
    cost && `Costs money: ${cost}`,
    ...more,
    ...paramLines(params),
  ];
  return notes.map(
    (note, index) =>
      note && (
        <Hint key={index}>
          <Prose text={note} />
        </Hint>
      ),
  );
}
