import type { BaselineChange } from '@forkless/contracts';
import { Group, Text } from '@mantine/core';
import { stringify } from 'yaml';
import { CodeBlock } from '../code/code-block';
import { Rows } from '../ui/page';
import { Status } from '../ui/status';
import { Hint } from '../ui/text';

/** Whether the summary alone leaves something out: parameters, a scope or a definition. */
const hasDetail = (side: unknown) =>
  typeof side === 'object' && side !== null && Object.keys(side).length > 1;

function Change({ change }: { change: BaselineChange }) {
  const sides = Object.entries({ Before: change.before, After: change.after }).filter(
    ([, side]) => side != null,
  );
  return (
    <div>
      <Group gap="xs" wrap="nowrap" align="flex-start">
        <Status value={change.change} />
        <Text size="sm">{change.summary}</Text>
      </Group>
      {sides.some(([, side]) => hasDetail(side)) && (
        <Hint>
          <details open={change.change === 'changed'}>
            <summary style={{ cursor: 'pointer', paddingBlock: 4 }}>Details</summary>
            <Group gap="xs" align="flex-start" grow c="var(--ink)">
              {sides.map(([title, side]) => (
                <CodeBlock key={title} title={title} language="yaml" code={stringify(side)} />
              ))}
            </Group>
          </details>
        </Hint>
      )}
    </div>
  );
}

export function ChangeList({ changes }: { changes: readonly BaselineChange[] }) {
  return (
    <Rows>
      {changes.map((change, index) => (
        <Change key={index} change={change} />
      ))}
      {changes.length === 0 && (
        <Text size="sm" c="dimmed">
          No difference.
        </Text>
      )}
    </Rows>
  );
}
