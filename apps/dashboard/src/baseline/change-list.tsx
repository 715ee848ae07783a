import type { BaselineChange } from '@forkless/model';
import { Group, Stack, Text } from '@mantine/core';
import { ChangedLines } from '../code/changed-lines';
import { humanize } from '../ui/format';
import { Rows } from '../ui/page';
import { Status } from '../ui/status';
import { Mono } from '../ui/text';
import { detailsOf } from './change-details';
import { type Setting, SETTING_NAMES } from './settings-text';

function Change({ change }: { change: BaselineChange }) {
  // The API puts a change of modes, fixes or overrides into a whole sentence.
  const isWorded = change.kind === 'setting' && /^(control_|fix$)/.test(change.id);
  return (
    <Stack gap="xs">
      <Group gap="xs" wrap="nowrap" align="flex-start">
        <Status value={change.change} />
        <Text size="sm">
          {change.kind === 'setting' ? (
            isWorded ? (
              change.summary
            ) : (
              SETTING_NAMES[change.id as Setting]
            )
          ) : (
            <>
              {humanize(change.kind)} <Mono>{change.id}</Mono>
            </>
          )}
        </Text>
      </Group>
      {!isWorded && <ChangedLines lines={detailsOf(change)} />}
    </Stack>
  );
}

export function ChangeList({ changes }: { changes: readonly BaselineChange[] }) {
  return (
    <Rows>
      {changes.map((change) => (
        <Change key={`${change.kind} ${change.id}`} change={change} />
      ))}
      {changes.length === 0 && (
        <Text size="sm" c="dimmed">
          No difference.
        </Text>
      )}
    </Rows>
  );
}
