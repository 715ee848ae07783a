import type { ControlOverride } from '@forkless/model';
import { Group, NativeSelect } from '@mantine/core';
import { FIX_NAMES, MODE_NAMES } from './control-words';

type Choice = Pick<ControlOverride, 'mode' | 'fix'>;

interface ModeAndFixProps extends Choice {
  /** What it means to choose nothing. That is a choice of its own, so it is never filled in. */
  unset: Record<keyof Choice, string>;
  onChange: (choice: Choice) => void;
}

const options = (unset: string, names: Record<string, string>) =>
  Object.entries({ '': unset, ...names }).map(([value, label]) => ({ value, label }));

export function ModeAndFix({ mode, fix, unset, onChange }: ModeAndFixProps) {
  return (
    <Group gap="sm">
      <NativeSelect
        flex="1 1 9rem"
        label="Mode"
        data={options(unset.mode, MODE_NAMES)}
        value={mode ?? ''}
        onChange={({ currentTarget: { value } }) =>
          onChange({ mode: (value || undefined) as Choice['mode'], fix })
        }
      />
      <NativeSelect
        flex="1 1 9rem"
        label="Remedies"
        data={options(unset.fix, FIX_NAMES)}
        value={String(fix ?? '')}
        onChange={({ currentTarget: { value } }) =>
          onChange({ mode, fix: value ? value === 'true' : undefined })
        }
      />
    </Group>
  );
}
