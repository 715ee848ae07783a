import { type ForkImport, getForkImport } from '@forkless/contracts';
import { once, pollWhile, useQuery } from '../api/use-query';
import { useOrg } from '../session/org';
import { useUrlState } from '../ui/use-url-state';

const isRunning = ({ status }: ForkImport) => status === 'running';

/** Follows the import that the address names, so that a reload does not lose it. */
export function useImport() {
  const { params } = useOrg();
  const [{ import: id }, update] = useUrlState('import');
  const query = useQuery(getForkImport, id ? { params: { ...params, id } } : null, {
    ...once,
    revalidateOnMount: true,
    ...pollWhile(isRunning, 500),
  });
  return { id, query, follow: (next: string | null) => update({ import: next }) };
}
