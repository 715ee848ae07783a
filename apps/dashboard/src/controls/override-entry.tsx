import type { CatalogControl, CatalogFramework } from '@forkless/contracts';
import { type ControlOverride, severitySchema } from '@forkless/model';
import {
  ActionIcon,
  CloseButton,
  Group,
  MultiSelect,
  SimpleGrid,
  Stack,
  TagsInput,
  Text,
} from '@mantine/core';
import { ArrowUp } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { errorAt, type FieldError } from '../api/field-errors';
import { idOptions } from '../rules/id-options';
import { ParamFields } from '../rules/param-fields';
import { Fold } from '../ui/fold';
import { Notice } from '../ui/notice';
import { selectionText } from './control-words';
import { ModeAndFix } from './mode-and-fix';
import { overrideParams } from './override-params';

interface OverrideEntryProps {
  index: number;
  override: ControlOverride;
  controls: readonly CatalogControl[];
  frameworks: readonly CatalogFramework[];
  errors: readonly FieldError[];
  onChange: (override: ControlOverride) => void;
  onMoveUp: () => void;
  onRemove: () => void;
}

export function OverrideEntry({ index, override, controls, frameworks, errors, ...on }: OverrideEntryProps) {
  const [label, path] = [`Override ${index + 1}`, `control_overrides.${index}`];
  const stateOf = (field: string, value?: unknown) => ({
    'data-path': `${path}.${field}`,
    error: errorAt(errors, `${path}.${field}`, value),
  });
  const selector = (name: 'frameworks' | 'severities' | 'controls' | 'modules' | 'teams', any: string) => ({
    ...stateOf(name, override[name]),
    value: override[name] ?? [],
    placeholder: override[name] ? '' : any,
    onChange: (items: string[]) => on.onChange({ ...override, [name]: items.length > 0 ? items : undefined }),
  });
  const params = overrideParams(override, controls);
  const count = Object.keys({ ...params, ...override.params }).length;
  // One that sets nothing has just been added, perhaps from a row far below.
  const [isNew] = useState(override.mode === undefined && override.fix === undefined && !override.params);
  const group = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isNew) group.current?.focus();
  }, [isNew]);
  return (
    <Stack
      ref={group}
      tabIndex={-1}
      style={{ outline: 0 }}
      role="group"
      aria-label={label}
      data-path={path}
      gap="sm"
    >
      <Group wrap="nowrap" align="flex-start" gap={4}>
        <Text size="sm" fw={500} flex={1} miw={0}>
          {index + 1}. {selectionText(override)}
        </Text>
        {index > 0 && (
          <ActionIcon
            size="sm"
            variant="subtle"
            color="gray"
            aria-label={`Move ${label} up`}
            onClick={on.onMoveUp}
          >
            <ArrowUp size={14} aria-hidden />
          </ActionIcon>
        )}
        <CloseButton size="sm" aria-label={`Remove ${label}`} onClick={on.onRemove} />
      </Group>
      {errors
        .filter(({ field }) => field === path || field === `${path}.params`)
        .map(({ message }) => (
          <Notice key={message} tone="bad">
            {message}
          </Notice>
        ))}
      <MultiSelect
        {...idOptions(controls)}
        label="Only these controls"
        {...selector('controls', 'Any control')}
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <MultiSelect
          label="Only of frameworks"
          searchable
          comboboxProps={{ keepMounted: false }}
          data={frameworks.map(({ label, name }) => ({ value: label, label: name }))}
          {...selector('frameworks', 'Any framework')}
        />
        <MultiSelect
          label="Only of severities"
          data={severitySchema.options}
          {...selector('severities', 'Any severity')}
        />
        <TagsInput label="Only for modules" {...selector('modules', 'Any, or a glob such as */eks/aws')} />
        <TagsInput label="Only for teams" {...selector('teams', 'Any, or a glob such as data-*')} />
      </SimpleGrid>
      <ModeAndFix
        mode={override.mode}
        fix={override.fix}
        unset={{ mode: 'Unchanged', fix: 'Unchanged' }}
        onChange={(choice) => on.onChange({ ...override, ...choice })}
      />
      {count > 0 && (
        <Fold label={`Parameters (${count})`} startsOpen={Boolean(override.params ?? override.controls)}>
          <ParamFields
            params={params}
            values={override.params}
            stateOf={(name) => stateOf(`params.${name}`)}
            onChange={(values) => on.onChange({ ...override, params: values })}
          />
        </Fold>
      )}
    </Stack>
  );
}
