import type { FixEffect, FixEffects } from '@forkless/model';
import { Text } from '@mantine/core';
import { asCode } from '../controls/control-notes';
import { Fold } from '../ui/fold';
import { Notice } from '../ui/notice';
import { Prose } from '../ui/text';

const KINDS: Record<FixEffect['effect'], string> = {
  replaces: 'Replaced, with its data, if it was made under a fix',
  may_replace: 'Perhaps replaced or deleted, where a fix added it',
  deletes: 'Deleted, where a fix added it',
};

export const resourcesOf = (effects: readonly FixEffect[]) =>
  asCode([...new Set(effects.map(({ resource }) => resource))].sort());

function Effects({
  tone,
  title,
  effects,
}: {
  tone: 'bad' | 'warn';
  title: string;
  effects: readonly FixEffect[];
}) {
  if (effects.length === 0) return null;
  return (
    <Notice tone={tone} title={title}>
      {Object.entries(KINDS).map(([kind, words]) => {
        const resources = resourcesOf(effects.filter(({ effect }) => effect === kind));
        return (
          resources && (
            <Text key={kind} size="sm" my={6}>
              {words}: <Prose text={resources} />.
            </Text>
          )
        );
      })}
      <Fold label="Which fix does what" inherit>
        {[...new Set(effects.map(({ summary }) => summary))].map((summary) => (
          <Text key={summary} size="xs">
            {summary}
          </Text>
        ))}
      </Fold>
    </Notice>
  );
}

/** What a change of the Baseline costs in live resources. */
export function FixEffectNotices({ effects: { now, later } }: { effects: FixEffects }) {
  return (
    <>
      <Effects tone="bad" title="The next apply destroys what a fix made" effects={now} />
      <Effects tone="warn" title="Switching fix off again will destroy resources" effects={later} />
    </>
  );
}
