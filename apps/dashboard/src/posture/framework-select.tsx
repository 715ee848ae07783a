import type { FrameworkPosture } from '@forkless/contracts';
import { NativeSelect } from '@mantine/core';
import { withChoice } from '../ui/filters';

export const frameworkChoices = (frameworks: readonly FrameworkPosture[] = []) =>
  frameworks.map(({ label, name }) => ({ value: label, label: name }));

interface FrameworkSelectProps {
  frameworks: readonly FrameworkPosture[] | undefined;
  value: string;
  onChange: (value: string) => void;
}

/** Narrows a whole page to one framework's controls. */
export function FrameworkSelect({ frameworks, value, onChange }: FrameworkSelectProps) {
  return (
    <NativeSelect
      aria-label="Framework"
      w={200}
      data={withChoice([{ value: '', label: 'Every control' }, ...frameworkChoices(frameworks)], value)}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
