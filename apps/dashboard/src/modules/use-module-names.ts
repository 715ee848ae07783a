import { listModulesInUse } from '@forkless/contracts';
import { once, useQuery } from '../api/use-query';
import { useOrg } from '../session/org';

/** The addresses that the organization used last, for a filter that takes a whole one. */
export function useModuleNames(): string[] | undefined {
  const { data } = useQuery(listModulesInUse, { params: useOrg().params, query: { limit: 200 } }, once);
  return data?.items.map(({ module }) => module);
}
