import { Stack, Tabs } from '@mantine/core';
import type { ReactNode } from 'react';

interface TabbedProps {
  /** Panels by their tab's name. */
  tabs: Record<string, ReactNode>;
  /** The open tab's name in lower case, where the caller keeps it. */
  value?: string;
  onChange?: (value: string | null) => void;
  gap?: 'sm' | 'lg';
}

/** It becomes part of an element's id, which cannot hold a space. */
const valueOf = (name: string) => name.toLowerCase().replace(/\W+/g, '-');

export function Tabbed({ tabs, value, onChange, gap = 'lg' }: TabbedProps) {
  const names = Object.keys(tabs);
  const values = names.map(valueOf);
  const [first] = values;
  const current = value === undefined || values.includes(value) ? value : first;
  return (
    <Tabs keepMounted={false} color="var(--ink)" defaultValue={first} value={current} onChange={onChange}>
      <Tabs.List>
        {names.map((name) => (
          <Tabs.Tab key={name} value={valueOf(name)} fw={500} px="sm">
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {names.map((name) => (
        <Tabs.Panel key={name} value={valueOf(name)} pt={gap}>
          <Stack gap="lg">{tabs[name]}</Stack>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
