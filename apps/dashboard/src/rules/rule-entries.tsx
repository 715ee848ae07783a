import type { CatalogRule } from '@forkless/contracts';
import type { PolicyProblem, RuleEntry } from '@forkless/model';
import { CloseButton, Group, Select, Stack, TagsInput, Text } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { Notice } from '../ui/notice';
import { Rows } from '../ui/page';
import { Hint, Mono, Prose } from '../ui/text';
import { idOptions } from './id-options';
import { ParamFields } from './param-fields';

interface EntryProps {
  entry: RuleEntry;
  rule: CatalogRule | undefined;
  scoped?: boolean;
  problems: readonly PolicyProblem[];
  onChange: (entry: RuleEntry) => void;
  onRemove: () => void;
}

function Entry({ entry, rule, scoped, problems, onChange, onRemove }: EntryProps) {
  const errorAt = (field: string) => problems.find((problem) => problem.field.endsWith(field))?.message;
  return (
    <Stack role="group" aria-label={entry.rule} gap="sm">
      <Group wrap="nowrap" align="flex-start" justify="space-between" gap="xs">
        <div>
          <Text size="sm" fw={500}>
            {rule?.title ?? 'Unknown rule'}
          </Text>
          <Hint>
            <Mono>{entry.rule}</Mono>
          </Hint>
        </div>
        <CloseButton size="sm" aria-label={`Remove ${entry.rule}`} onClick={onRemove} />
      </Group>
      {scoped && rule?.caution && (
        <Hint>
          Caution: <Prose text={rule.caution} />
        </Hint>
      )}
      {problems
        .filter(({ kind }) => kind === 'conflict')
        .map(({ message }) => (
          <Notice key={message} tone="bad">
            {message}
          </Notice>
        ))}
      <ParamFields
        params={rule?.params ?? {}}
        values={entry.params}
        errorOf={(name) => errorAt(`.params.${name}`)}
        onChange={(params) => onChange({ ...entry, params })}
      />
      {scoped && (
        <TagsInput
          label="Only for modules"
          placeholder={entry.modules ? '' : 'Every module, or a glob such as */eks/aws'}
          value={entry.modules ?? []}
          onChange={(globs) => onChange({ ...entry, modules: globs.length > 0 ? globs : undefined })}
        />
      )}
    </Stack>
  );
}

interface RuleEntriesProps {
  rules: readonly CatalogRule[];
  entries: readonly RuleEntry[];
  /** Each rule can be confined to some modules. */
  scoped?: boolean;
  problems?: readonly PolicyProblem[];
  onChange: (entries: RuleEntry[]) => void;
}

/** Picks rules, each with a form made from its parameters. */
export function RuleEntries({ rules, entries, scoped, problems = [], onChange }: RuleEntriesProps) {
  const [search, setSearch] = useState('');
  const unused = rules.filter(({ id }) => !entries.some(({ rule }) => rule === id));
  return (
    <Stack gap="xs">
      {entries.length > 0 && (
        <Rows>
          {entries.map((entry, index) => (
            <Entry
              key={`${index} ${entry.rule}`}
              entry={entry}
              rule={rules.find(({ id, aliases }) => id === entry.rule || aliases.includes(entry.rule))}
              scoped={scoped}
              problems={problems.filter(({ ids }) => ids.includes(entry.rule))}
              onChange={(changed) => onChange(entries.with(index, changed))}
              onRemove={() => onChange(entries.toSpliced(index, 1))}
            />
          ))}
        </Rows>
      )}
      <Select
        {...idOptions(unused)}
        aria-label="Add a rule"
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
