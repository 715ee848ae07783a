import { type CallInput, getUpgrades, startUpgrades, type Upgrades } from '@forkless/contracts';
import { useState } from 'react';
import useSWR from 'swr';
import { api } from '../api/client';
import { defaults, once, pollWhile, useQuery } from '../api/use-query';

type Input = CallInput<typeof startUpgrades>;

const isRunning = ({ status }: Upgrades) => status === 'running';

/** Tries a saved rule on one page of releases, and follows that. */
export function useUpgrades(input: Input) {
  // The answer depends on the rule as it is saved now, so no earlier visit's is shown.
  const [visit] = useState(Math.random);
  const started = useSWR<Upgrades, Error>(
    [input, visit],
    ([wanted]: [Input, number]) => api(startUpgrades, wanted),
    {
      ...defaults,
      ...once,
    },
  );
  const followed = useQuery(
    getUpgrades,
    started.data && isRunning(started.data) ? { params: { ...input.params, id: started.data.id } } : null,
    { ...once, revalidateOnMount: true, ...pollWhile(isRunning, 700) },
  );
  return {
    data: followed.data ?? started.data,
    error: started.error ?? followed.error,
    mutate: () => Promise.all([started.mutate(), followed.mutate()]),
  };
}
