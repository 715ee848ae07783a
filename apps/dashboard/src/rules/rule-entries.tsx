import type { CatalogRule } from '@forkless/contracts';
import type { RuleEntry } from '@forkless/model';
import { CloseButton, Group, Select, Stack, TagsInput, Text, TextInput } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { errorAt, type FieldError } from '../api/field-errors';
import { Notice } from '../ui/notice';
import { Rows } from '../ui/page';
import { Hint, Mono, Prose } from '../ui/text';
import { idOptions } from './id-options';
import { type FieldState, ParamFields } from './param-fields';

/** A conflict has the `ids` of both its rules. */
type EntryError = FieldError & { kind?: string; ids?: string[] };

interface EntryProps {
  label: string;
  /** Such as `rules.2`. */
  path: string;
  entry: RuleEntry;
  rule: CatalogRule | undefined;
  scoped?: boolean;
  errors: readonly EntryError[];
  onChange: (entry: RuleEntry) => void;
  onRemove: () => void;
}

function Entry({ label, path, entry, rule, scoped, errors, onChange, onRemove }: EntryProps) {
  const stateOf = (field: string, value?: unknown): FieldState => ({
    'data-path': `${path}.${field}`,
    error: errorAt(errors, `${path}.${field}`, value),
  });
  const ofWholeEntry = errors.filter(
    ({ field, kind, ids }) =>
      field === path || field === `${path}.rule` || (kind === 'conflict' && ids?.includes(entry.rule)),
  );
  return (
    <Stack role="group" aria-label={label} data-path={path} gap="sm">
      <Group wrap="nowrap" align="flex-start" justify="space-between" gap="xs">
        <div>
          <Text size="sm" fw={500}>
            {rule?.title ?? 'Unknown rule'}
          </Text>
          <Hint>
            <Mono>{entry.rule}</Mono>
          </Hint>
        </div>
        <CloseButton size="sm" aria-label={`Remove ${label}`} onClick={onRemove} />
      </Group>
      {scoped && rule?.caution && (
        <Hint>
          Caution: <Prose text={rule.caution} />
        </Hint>
      )}
      {ofWholeEntry.map(({ message }, index) => (
        <Notice key={index} tone="bad">
          {message}
        </Notice>
      ))}
      <ParamFields
        params={rule?.params ?? {}}
        values={entry.params}
        stateOf={(name) => stateOf(`params.${name}`)}
        onChange={(params) => onChange({ ...entry, params })}
      />
      {scoped && (
        <TagsInput
          {...stateOf('modules', entry.modules)}
          label="Only for modules"
          placeholder={entry.modules ? '' : 'Every module, or a glob such as */eks/aws'}
          value={entry.modules ?? []}
          onChange={(globs) => onChange({ ...entry, modules: globs.length > 0 ? globs : undefined })}
        />
      )}
      {scoped && (
        <TextInput
          {...stateOf('versions')}
          label="Only in versions"
          placeholder="Every version, or a constraint such as >= 7.0"
          value={entry.versions ?? ''}
          onChange={({ currentTarget: { value } }) =>
            onChange({ ...entry, versions: value.trimStart() || undefined })
          }
        />
      )}
    </Stack>
  );
}

interface RuleEntriesProps {
  rules: readonly CatalogRule[];
  entries: readonly RuleEntry[];
  /** Each rule can be confined to some modules and versions, and so be added again for others. */
  scoped?: boolean;
  errors?: readonly EntryError[];
  onChange: (entries: RuleEntry[]) => void;
}

function labelOf({ rule }: RuleEntry, earlier: readonly RuleEntry[]): string {
  const count = earlier.filter((entry) => entry.rule === rule).length;
  return count > 0 ? `${rule}, use ${count + 1}` : rule;
}

/** Picks rules, each with a form made from its parameters. */
export function RuleEntries({ rules, entries, scoped, errors = [], onChange }: RuleEntriesProps) {
  const [search, setSearch] = useState('');
  const offered = scoped ? rules : rules.filter(({ id }) => !entries.some(({ rule }) => rule === id));
  return (
    <Stack gap="xs">
      {entries.length > 0 && (
        <Rows>
          {entries.map((entry, index) => (
            <Entry
              key={`${index} ${entry.rule}`}
              label={labelOf(entry, entries.slice(0, index))}
              path={`rules.${index}`}
              entry={entry}
              rule={rules.find(({ id, aliases }) => id === entry.rule || aliases.includes(entry.rule))}
              scoped={scoped}
              errors={errors}
              onChange={(changed) => onChange(entries.with(index, changed))}
              onRemove={() => onChange(entries.toSpliced(index, 1))}
            />
          ))}
        </Rows>
      )}
      <Select
        {...idOptions(offered)}
        aria-label="Add a rule"
        data-path="rules"
        error={errorAt(
          errors.filter(({ field }) => field === 'rules'),
          'rules',
        )}
        placeholder="Add a rule"
        leftSection={<Plus size={14} aria-hidden />}
        value={null}
        searchValue={search}
        onSearchChange={setSearch}
        onChange={(rule) => {
          if (rule) onChange([...entries, { rule }]);
          setSearch('');
        }}
      />
    </Stack>
  );
}
