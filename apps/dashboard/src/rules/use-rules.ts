import { type CatalogRule, listControls, listOwnRules, listRules } from '@forkless/contracts';
import { useMemo } from 'react';
import { useAll } from '../api/use-all';
import { once } from '../api/use-query';

/** The rules on offer: an organization's own, which win an id, then the built-in ones. */
export function useRules(org?: string) {
  const builtIn = useAll(listRules, {}, once);
  const own = useAll(listOwnRules, org ? { params: { org } } : null);
  const data = useMemo((): CatalogRule[] | undefined => {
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

export const useControls = () => useAll(listControls, {}, once);

/** What a waiver or `disable` can name. */
export function useTargets(org: string): { id: string; title: string }[] {
  const rules = useRules(org).data ?? [];
  const controls = useControls().data ?? [];
  return [...rules, ...controls.filter(({ id }) => !rules.some((rule) => rule.id === id))];
}
