import { listTeams } from '@forkless/contracts';
import { useAll } from '../api/use-all';
import { useOrg } from '../session/org';

/** The names of the organization's teams. */
export function useTeams() {
  const query = useAll(listTeams, { params: useOrg().params });
  return { data: query.data?.map(({ name }) => name), error: query.error, mutate: query.mutate };
}
