import type { CatalogControl } from '@forkless/contracts';
import { CloseButton, Group, Select, Stack } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { ModeAndFix } from '../controls/mode-and-fix';
import { idOptions } from '../rules/id-options';
import { ParamFields } from '../rules/param-fields';
import { Rows } from '../ui/page';
import { Mono } from '../ui/text';
import { type ControlChoice, encodeControlChoice } from './playground-url';

interface ControlChoicesProps {
  choice: ControlChoice;
  controls: readonly CatalogControl[];
  onChange: (search: ReturnType<typeof encodeControlChoice>) => void;
}

/** The mode and fix of a preview, and single controls with their parameters. */
export function ControlChoices({ choice, controls, onChange }: ControlChoicesProps) {
  const [search, setSearch] = useState('');
  const { mode, fix, controls: chosen = [], params } = choice;
  const change = (changes: ControlChoice) => onChange(encodeControlChoice({ ...choice, ...changes }));
  return (
    <>
      <ModeAndFix mode={mode} fix={fix} unset={{ mode: 'Default', fix: 'Default' }} onChange={change} />
      {chosen.length > 0 && (
        <Rows>
          {chosen.map((id) => (
            <Stack key={id} role="group" aria-label={id} gap="sm">
              <Group wrap="nowrap" align="flex-start" justify="space-between" gap="xs">
                <Mono>{id}</Mono>
                <CloseButton
                  size="sm"
                  aria-label={`Remove ${id}`}
                  onClick={() => change({ controls: chosen.filter((other) => other !== id) })}
                />
              </Group>
              <ParamFields
                params={controls.find((control) => control.id === id)?.params ?? {}}
                values={params?.[id]}
                onChange={(values = {}) => change({ params: { ...params, [id]: values } })}
              />
            </Stack>
          ))}
        </Rows>
      )}
      <Select
        {...idOptions(controls.filter(({ id }) => !chosen.includes(id)))}
        aria-label="Add a control"
        placeholder="Add a control, or its parameters"
        leftSection={<Plus size={14} aria-hidden />}
        value={null}
        searchValue={search}
        onSearchChange={setSearch}
        onChange={(id) => {
          if (id) change({ controls: [...chosen, id] });
          setSearch('');
        }}
      />
    </>
  );
}
