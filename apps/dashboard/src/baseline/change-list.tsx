import type { BaselineChange } from '@forkless/contracts';
import { Group, Stack, Text } from '@mantine/core';
import { createPatch } from 'diff';
import { stringify } from 'yaml';
import { DiffViewer } from '../code/diff-viewer';
import { Rows } from '../ui/page';
import { Status } from '../ui/status';

/** As YAML, without what is unset. */
function textOf(side: unknown): string {
  const isUnset = (value: unknown) => value === null || JSON.stringify(value) === '{}';
  const text = stringify(side, (_, value: unknown) => (isUnset(value) ? undefined : value), {
    lineWidth: 0,
  }) as string | undefined;
  return !text || /^(- )?\{\}\n$/.test(text) ? '' : text;
}

/** What the summary leaves out: a rule's parameters and modules, a definition, a framework's controls. */
function detailOf({ kind, id, change, before, after }: BaselineChange) {
  if (kind === 'setting' || (kind !== 'rule' && change !== 'changed')) return undefined;
  const [from, to] = [textOf(before), textOf(after)];
  return from === to ? undefined : { path: `${id}.yaml`, unified: createPatch(id, from, to) };
}

function Change({ change }: { change: BaselineChange }) {
  const detail = detailOf(change);
  return (
    <Stack gap="xs">
      <Group gap="xs" wrap="nowrap" align="flex-start">
        <Status value={change.change} />
        <Text size="sm">{change.summary}</Text>
      </Group>
      {detail && <DiffViewer files={[detail]} />}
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
