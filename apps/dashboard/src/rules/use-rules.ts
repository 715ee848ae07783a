import { listControls, listOwnControls, listOwnRules, listRules } from '@forkless/contracts';
import { useMemo } from 'react';
import { useAll } from '../api/use-all';
import { once, type Query } from '../api/use-query';

/** An organization's own, which win an id, then the built-in ones. */
function useOffered<Item extends { id: string }>(
  builtIn: Query<Item[]>,
  own: Pick<Query<unknown>, 'error'> & { data: NoInfer<Item>[] | undefined; mutate: () => Promise<unknown> },
  org?: string,
) {
  const data = useMemo((): Item[] | undefined => {
    if (!builtIn.data || (org && !own.data)) return undefined;
    const taken = new Set(own.data?.map(({ id }) => id));
    return [...(own.data ?? []), ...builtIn.data.filter(({ id }) => !taken.has(id))];
  }, [builtIn.data, own.data, org]);
  return {
    data,
    error: builtIn.error ?? own.error,
    mutate: () => Promise.all([builtIn.mutate(), own.mutate()]),
  };
}

const inOrg = (org?: string) => (org ? { params: { org } } : null);

export const useRules = (org?: string) =>
  useOffered(
    useAll(listRules, {}, once),
    useAll(listOwnRules, org ? { params: { org }, query: { brief: true } } : null),
    org,
  );

export const useControls = (org?: string) =>
  useOffered(useAll(listControls, {}, once), useAll(listOwnControls, inOrg(org)), org);

/** What a waiver or `disable` can name. */
export function useTargets(org: string): { id: string; title: string }[] {
  const rules = useRules(org).data ?? [];
  const controls = useControls(org).data ?? [];
  return [...rules, ...controls.filter(({ id }) => !rules.some((rule) => rule.id === id))];
}
