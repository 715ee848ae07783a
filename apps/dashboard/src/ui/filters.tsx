import { Autocomplete, Group, NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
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

/** What is being typed, until the filter's value changes from elsewhere, as by a link. */
function useTyped(value: string) {
  const [typed, setTyped] = useState(value);
  const [followed, setFollowed] = useState(value);
  if (value !== followed) {
    setFollowed(value);
    if (value !== typed.trim()) setTyped(value);
  }
  return [typed, setTyped] as const;
}

interface TextFilterProps extends FilterProps {
  placeholder?: string;
  suggestions?: readonly string[];
}

export function TextFilter({ label, value, onChange, placeholder, suggestions }: TextFilterProps) {
  const [typed, setTyped] = useTyped(value);
  const report = useDebouncedCallback(onChange, 300);
  return (
    <Autocomplete
      flex="3 1 10rem"
      label={label}
      placeholder={placeholder}
      data={suggestions}
      limit={8}
      comboboxProps={{ keepMounted: false, width: 'max-content', position: 'bottom-start' }}
      value={typed}
      onChange={(text) => {
        setTyped(text);
        report(text.trim());
      }}
    />
  );
}

interface Choice {
  value: string;
  label: string;
}

/** A value from the address that is not on offer still shows: the field must not say that nothing is filtered. */
export const withChoice = (choices: Choice[], value: string): Choice[] =>
  choices.some((choice) => choice.value === value) ? choices : [...choices, { value, label: value }];

export function ChoiceFilter({
  label,
  value,
  onChange,
  choices,
}: FilterProps & { choices: readonly (string | Choice)[] }) {
  const named = choices.map((choice) =>
    typeof choice === 'string' ? { value: choice, label: humanize(choice) } : choice,
  );
  return (
    <NativeSelect
      flex="1 1 7rem"
      maw={220}
      label={label}
      value={value}
      data={withChoice([{ value: '', label: 'Any' }, ...named], value)}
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
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
