import { Group, NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { humanize } from './format';

export function Filters({ children }: { children: ReactNode }) {
  return (
    <Group role="search" gap="xs" align="flex-end" mb={-12}>
      {children}
    </Group>
  );
}

interface FilterProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function TextFilter({ label, value, onChange, placeholder }: FilterProps & { placeholder?: string }) {
  const report = useDebouncedCallback(onChange, 300);
  return (
    <TextInput
      flex="3 1 10rem"
      label={label}
      placeholder={placeholder}
      defaultValue={value}
      onChange={(event) => report(event.currentTarget.value.trim())}
    />
  );
}

export function ChoiceFilter({
  label,
  value,
  onChange,
  choices,
}: FilterProps & { choices: readonly string[] }) {
  return (
    <NativeSelect
      flex="1 1 7rem"
      maw={220}
      label={label}
      value={value}
      data={[
        { value: '', label: 'Any' },
        ...choices.map((choice) => ({ value: choice, label: humanize(choice) })),
      ]}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}

export function DayFilter({ label, value, onChange }: FilterProps) {
  return (
    <TextInput
      type="date"
      flex="1 1 8.5rem"
      label={label}
      defaultValue={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
