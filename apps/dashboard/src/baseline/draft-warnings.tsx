import { Text } from '@mantine/core';
import { Fold } from '../ui/fold';
import { Notice } from '../ui/notice';

/** A framework's remedies can lack a dozen parameters, each with its warning. */
const SHOWN_AT_FIRST = 3;

const lineOf = (warning: string) => (
  <Text key={warning} size="sm" mb={6}>
    {warning}
  </Text>
);

export function DraftWarnings({ warnings }: { warnings: readonly string[] }) {
  const rest = warnings.slice(SHOWN_AT_FIRST);
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warn">
      {warnings.slice(0, SHOWN_AT_FIRST).map(lineOf)}
      {rest.length > 0 && (
        <Fold label={`${rest.length} more`} inherit>
          <div>{rest.map(lineOf)}</div>
        </Fold>
      )}
    </Notice>
  );
}
