import { MultiSelect, type MultiSelectProps } from '@mantine/core';
import { Loaded } from '../ui/states';
import { useTeams } from './use-teams';

export function TeamsSelect(props: MultiSelectProps) {
  return (
    <Loaded query={useTeams()} rows={1}>
      {(teams) => (
        <MultiSelect
          label="Teams"
          searchable
          hidePickedOptions
          data={teams}
          placeholder={teams.length === 0 ? 'None yet: create one on the Teams page' : undefined}
          {...props}
        />
      )}
    </Loaded>
  );
}
