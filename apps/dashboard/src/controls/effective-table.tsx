import type { EffectiveControl } from '@forkless/contracts';
import type { ControlOverride } from '@forkless/model';
import { Anchor, Button, Group, NativeSelect, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import { useState } from 'react';
import { TitledLink } from '../catalog/titled-link';
import { useDescribed } from '../preview/use-described';
import { DataTable } from '../ui/data-table';
import { rowButton } from '../ui/dialogs';
import { matchesSearch } from '../ui/search';
import { Empty } from '../ui/states';
import { Status, Tag } from '../ui/status';
import { ControlNotes, ModeTag } from './control-notes';
import { JOINED, NEW_ONLY, OUR_MAPPING } from './control-words';

const SHOWN_AT_FIRST = 10;

const FILTERS: Record<string, (control: EffectiveControl) => boolean> = {
  All: () => true,
  Blocking: ({ mode }) => mode === 'block',
  Warning: ({ mode }) => mode === 'warn',
  Fixed: ({ fix }) => fix,
  'Not fixed': ({ fix }) => !fix,
  'Missing a parameter': ({ missing_params: missing }) => missing.length > 0,
  'Costing money': ({ cost }) => cost !== null,
  'New resources only': ({ new_only: newOnly }) => newOnly,
  'Joined by our mapping': ({ our_mapping: ours }) => ours,
};

function FixCell({ control }: { control: EffectiveControl }) {
  const { fix, remedy, new_only: newOnly, joined, overruled } = control;
  return (
    <>
      <Tag tone={fix ? 'good' : 'plain'}>{fix ? 'Fixed' : remedy ? 'Only checked' : 'No remedy'}</Tag>
      <ControlNotes
        control={control}
        more={[
          newOnly && NEW_ONLY,
          control.our_mapping && OUR_MAPPING,
          joined && JOINED,
          overruled.length > 0 && `The Baseline overrules this ruleset's ${overruled.join(' and ')}.`,
        ]}
      />
    </>
  );
}

export const UNNARROWED = { search: '', filter: 'All' };

interface EffectiveTableProps {
  controls: readonly EffectiveControl[];
  narrowing: typeof UNNARROWED;
  onNarrow: (narrowing: typeof UNNARROWED) => void;
  onOverride?: (override: ControlOverride) => void;
}

export function EffectiveTable({ controls, narrowing, onNarrow, onOverride }: EffectiveTableProps) {
  const { search, filter } = narrowing;
  const [whole, setWhole] = useState(false);
  const { control: describe } = useDescribed();
  if (controls.length === 0) return <Empty title="No control applies on this host" />;
  const found = controls.filter(
    (control) =>
      FILTERS[filter]?.(control) &&
      matchesSearch(search, control.id, control.title, control.severity, ...control.missing_params),
  );
  const shown = whole ? found : found.slice(0, SHOWN_AT_FIRST);
  return (
    <>
      <Group gap="sm">
        <TextInput
          flex="2 1 12rem"
          type="search"
          aria-label="Search controls"
          placeholder="Search controls"
          leftSection={<Search size={14} aria-hidden />}
          value={search}
          onChange={(event) => onNarrow({ filter, search: event.currentTarget.value })}
        />
        <NativeSelect
          flex="1 1 12rem"
          aria-label="Show controls"
          data={Object.entries(FILTERS).map(([name, test]) => ({
            value: name,
            label: `${name} (${controls.filter(test).length})`,
          }))}
          value={filter}
          onChange={(event) => onNarrow({ search, filter: event.currentTarget.value })}
        />
      </Group>
      <DataTable
        label="Effect on each control"
        items={shown}
        empty={<Empty title="No control matches" />}
        columns={{
          Control: ({ id, title }) => (
            <TitledLink href={describe(id)?.href ?? `/controls/${id}`} title={title} id={id} />
          ),
          Severity: ({ severity }) => <Status value={severity} />,
          Mode: ({ mode }) => <ModeTag mode={mode} />,
          Remedy: (control) => <FixCell control={control} />,
          Actions:
            onOverride !== undefined &&
            (({ id }) => (
              <Button {...rowButton} onClick={() => onOverride({ controls: [id] })}>
                Override
              </Button>
            )),
        }}
      />
      {shown.length < found.length && (
        <Anchor component="button" type="button" fz="sm" w="fit-content" onClick={() => setWhole(true)}>
          Show all {found.length}
        </Anchor>
      )}
    </>
  );
}
