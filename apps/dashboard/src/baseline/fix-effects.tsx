import type { FixEffect, FixEffects } from '@forkless/model';
import { Text } from '@mantine/core';
import { Fold } from '../ui/fold';
import { Notice } from '../ui/notice';
import { Prose } from '../ui/text';

const SHOWN_AT_FIRST = 5;

const lineOf = (summary: string) => (
  <Text key={summary} size="sm" mt={4}>
    <Prose text={summary} />
  </Text>
);

function Effects({
  tone,
  title,
  effects,
}: {
  tone: 'bad' | 'warn';
  title: string;
  effects: readonly FixEffect[];
}) {
  // A replaced resource loses its data, so it is never among those that are folded away.
  const worstFirst = effects.toSorted(
    (a, b) => Number(a.effect === 'deletes') - Number(b.effect === 'deletes'),
  );
  const lines = [...new Set(worstFirst.map(({ summary }) => summary))];
  const rest = lines.splice(
    Math.max(SHOWN_AT_FIRST, effects.filter(({ effect }) => effect !== 'deletes').length),
  );
  if (lines.length === 0) return null;
  return (
    <Notice tone={tone} title={title}>
      {lines.map(lineOf)}
      {rest.length > 0 && (
        <Fold label={`${rest.length} more`}>
          <div>{rest.map(lineOf)}</div>
        </Fold>
      )}
    </Notice>
  );
}

/** What a change of the Baseline costs in live resources. */
export function FixEffectNotices({ effects: { now, later } }: { effects: FixEffects }) {
  return (
    <>
      <Effects tone="bad" title="The next apply destroys what a fix made" effects={now} />
      <Effects tone="warn" title="Switching fix off again will destroy" effects={later} />
    </>
  );
}
