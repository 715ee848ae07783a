import type { OwnRule } from '@forkless/contracts';
import { Button, Group } from '@mantine/core';
import { useState } from 'react';
import { useOrg } from '../session/org';
import { formatNumber } from '../ui/format';
import { Empty, Loaded } from '../ui/states';
import { ReleaseRow } from './release-row';
import { useUpgrades } from './use-upgrades';

interface ReleasePagesProps {
  rule: OwnRule;
  /** The release to start after. */
  from: string;
  values: Record<string, unknown> | undefined;
  /** Each page that ends then starts the next. */
  toTheEnd?: boolean;
}

/** The rows of one page of releases, and then the next page once it is asked for. */
export function ReleasePages({ rule, from, values, toTheEnd }: ReleasePagesProps) {
  const [wanted, setWanted] = useState<'next' | 'all' | undefined>(toTheEnd ? 'all' : undefined);
  const query = useUpgrades({ params: { ...useOrg().params, id: rule.id }, body: { from, params: values } });
  const { data } = query;
  const isDone = data?.status === 'done';
  const mayRetry = isDone && data.releases.some(({ error }) => error);
  const mayGoOn = data?.next_from && !wanted;
  // Once the next page is there, trying this one again leaves it in place.
  const [nextFrom, setNextFrom] = useState<string>();
  if (isDone && wanted && data.next_from && data.next_from !== nextFrom) setNextFrom(data.next_from);
  return (
    <>
      <Loaded query={query} rows={2}>
        {({ releases }) =>
          releases.length === 0 ? (
            <Empty title={`There is no release after ${from}`} />
          ) : (
            releases.map((release) => (
              <ReleaseRow key={release.version} release={release} edits={rule.definition.edits} />
            ))
          )
        }
      </Loaded>
      {(mayRetry || mayGoOn) && (
        <Group gap="xs">
          {mayRetry && (
            <Button size="xs" variant="default" onClick={() => void query.mutate()}>
              Try these again
            </Button>
          )}
          {mayGoOn && data.remaining > data.releases.length && (
            <Button size="xs" variant="default" onClick={() => setWanted('next')}>
              Try the next {data.releases.length}
            </Button>
          )}
          {mayGoOn && (
            <Button size="xs" variant="default" onClick={() => setWanted('all')}>
              Try the remaining {formatNumber(data.remaining)}
            </Button>
          )}
        </Group>
      )}
      {nextFrom && <ReleasePages rule={rule} from={nextFrom} values={values} toTheEnd={wanted === 'all'} />}
    </>
  );
}
