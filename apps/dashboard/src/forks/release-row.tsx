import type { OwnRule, ReleaseFitView, Upgrades } from '@forkless/contracts';
import { Group, Stack, Text } from '@mantine/core';
import { Fold } from '../ui/fold';
import { formatNumber, humanize, plural } from '../ui/format';
import { LongList } from '../ui/long-list';
import { Tag } from '../ui/status';
import { Hint, Mono, Prose } from '../ui/text';
import { editNumbers, matchInWords } from './edit-words';

const TONES = {
  applies: 'good',
  no_longer_needed: 'info',
  applies_in_part: 'warn',
  not_applicable: 'warn',
  clashes: 'bad',
} as const;

const PLACES_NAMED = 3;

type Edits = OwnRule['definition']['edits'];

function Clashes({ fit: { clashes, clash_count: count } }: { fit: ReleaseFitView }) {
  const places = [...new Set(clashes.map(({ where }) => where))];
  return (
    <Fold
      label={`At ${places.slice(0, PLACES_NAMED).join(', ')}${places.length > PLACES_NAMED ? ' and more' : ''}`}
    >
      <LongList items={clashes}>
        {({ edit, where, why }) => (
          <>
            {edit && `Edit ${edit}, `}
            <Mono>{where}</Mono>: <Prose text={why} />.
          </>
        )}
      </LongList>
      {count > clashes.length && (
        <Hint>
          These are {clashes.length} of {formatNumber(count)}. <code>forkless upgrades</code> lists all.
        </Hint>
      )}
    </Fold>
  );
}

function Details({ fit, edits }: { fit: ReleaseFitView; edits: Edits }) {
  const { status, satisfied, missed } = fit;
  if (status === 'clashes') return <Clashes fit={fit} />;
  if (status === 'not_applicable') return <Hint>No edit matches anything.</Hint>;
  return (
    <>
      {status !== 'no_longer_needed' && satisfied.length > 0 && (
        <Hint>{humanize(editNumbers(satisfied))}: no longer needed.</Hint>
      )}
      {missed.length > 0 && (
        <LongList items={missed} atFirst={PLACES_NAMED}>
          {(number) => {
            const match = edits[number - 1]?.match;
            return (
              <Hint>
                Edit {number} matched nothing: <Mono>{match && matchInWords(match)}</Mono>
              </Hint>
            );
          }}
        </LongList>
      )}
    </>
  );
}

export function ReleaseRow({
  release: { version, fit, error },
  edits,
}: {
  release: Upgrades['releases'][number];
  edits: Edits;
}) {
  return (
    <Stack role="group" aria-label={`Release ${version}`} gap={4} style={{ overflowWrap: 'anywhere' }}>
      <Group gap="sm" wrap="nowrap">
        <Text size="sm" flex={1}>
          <Mono>{version}</Mono>
        </Text>
        {fit?.status.startsWith('applies') && <Hint>{plural(fit.changes, 'change')}</Hint>}
        {fit ? (
          <Tag tone={TONES[fit.status]}>{humanize(fit.status)}</Tag>
        ) : (
          <Tag>{error ? 'Not known' : 'Waiting'}</Tag>
        )}
      </Group>
      {fit && <Details fit={fit} edits={edits} />}
      {error && <Hint>{error}</Hint>}
    </Stack>
  );
}
