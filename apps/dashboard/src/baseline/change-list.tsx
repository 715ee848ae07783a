import type { BaselineChange } from '@forkless/model';
import { Group, Stack, Text } from '@mantine/core';
import classes from '../code/code.module.css';
import { humanize } from '../ui/format';
import { Rows } from '../ui/page';
import { Status } from '../ui/status';
import { Mono } from '../ui/text';
import { detailsOf } from './change-details';

function Change({ change }: { change: BaselineChange }) {
  const details = detailsOf(change);
  return (
    <Stack gap="xs">
      <Group gap="xs" wrap="nowrap" align="flex-start">
        <Status value={change.change} />
        <Text size="sm">
          {change.kind === 'setting' ? (
            change.summary
          ) : (
            <>
              {humanize(change.kind)} <Mono>{change.id}</Mono>
            </>
          )}
        </Text>
      </Group>
      {details.length > 0 && (
        <div className={`mono ${classes.frame}`}>
          {details.map(({ mark, text }, index) => (
            <div key={index} className={classes.detail} data-mark={mark}>
              {mark} {text}
            </div>
          ))}
        </div>
      )}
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
