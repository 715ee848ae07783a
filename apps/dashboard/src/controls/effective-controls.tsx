import { type CallInput, listEffectiveControls, listFrameworks } from '@forkless/contracts';
import type { ControlOverride } from '@forkless/model';
import { Group, NativeSelect, TagsInput, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import { hasStatus } from '../api/client';
import { useAll } from '../api/use-all';
import { useQuery } from '../api/use-query';
import { useOrg } from '../session/org';
import { Notice } from '../ui/notice';
import { Section } from '../ui/page';
import { Loaded } from '../ui/states';
import { EffectiveTable, UNNARROWED } from './effective-table';

type Body = CallInput<typeof listEffectiveControls>['body'];

interface EffectiveControlsProps extends Pick<Body, 'baseline' | 'ruleset'> {
  onOverride?: (override: ControlOverride) => void;
}

/** What the settings come to for each control. The API works it out, with the code that answers downloads. */
export function EffectiveControls({ onOverride, ...policy }: EffectiveControlsProps) {
  const frameworks = useAll(listFrameworks, {}).data ?? [];
  const [caller, setCaller] = useState<Omit<Body, 'baseline' | 'ruleset'>>({});
  // Kept here, since the table is gone while an override is unfinished.
  const [narrowing, setNarrowing] = useState(UNNARROWED);
  const [settled] = useDebouncedValue(JSON.stringify({ ...policy, ...caller }), 300);
  const query = useQuery(
    listEffectiveControls,
    { params: useOrg().params, body: JSON.parse(settled) as Body },
    { keepPreviousData: true },
  );
  return (
    <Section title="Effect on each control" description="What a download would get, before any waiver.">
      <Group gap="sm" align="flex-start">
        <NativeSelect
          flex="1 1 9rem"
          label="On the host"
          data={[{ value: '', label: 'Your own' }, ...frameworks.map(({ label }) => label)]}
          value={caller.framework ?? ''}
          onChange={(event) => setCaller({ ...caller, framework: event.currentTarget.value || undefined })}
        />
        <TextInput
          flex="1 1 9rem"
          label="For the module"
          placeholder="namespace/name/provider"
          value={caller.module ?? ''}
          onChange={(event) => setCaller({ ...caller, module: event.currentTarget.value })}
        />
        <TagsInput
          flex="1 1 9rem"
          label="For a caller in the teams"
          value={caller.teams ?? []}
          onChange={(teams) => setCaller({ ...caller, teams })}
        />
      </Group>
      {hasStatus(query.error, 400, 403) ? (
        <Notice tone="warn">This cannot be worked out yet. {query.error?.message}</Notice>
      ) : (
        <Loaded query={query}>
          {({ items }) => (
            <EffectiveTable
              controls={items}
              narrowing={narrowing}
              onNarrow={setNarrowing}
              onOverride={onOverride}
            />
          )}
        </Loaded>
      )}
    </Section>
  );
}
