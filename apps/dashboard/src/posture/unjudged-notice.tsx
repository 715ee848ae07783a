import { listControlPosture, type VerdictFilters } from '@forkless/contracts';
import { useQuery } from '../api/use-query';
import { useOrg } from '../session/org';
import { plural } from '../ui/format';
import { Notice } from '../ui/notice';
import { Loaded } from '../ui/states';

/** A control that was not judged has no verdicts, so the totals alone could look like a pass. */
export function UnjudgedNotice({ filters }: { filters: Pick<VerdictFilters, 'framework' | 'workspace'> }) {
  const query = useQuery(listControlPosture, { params: useOrg().params, query: filters });
  return (
    <Loaded query={query} rows={0}>
      {({ items }) => {
        const { length } = items.filter(({ unjudged_workspaces }) => unjudged_workspaces > 0);
        return (
          length > 0 && (
            <Notice tone="warn">
              Verdicts on {plural(length, 'control')} are missing from{' '}
              {filters.workspace ? 'this workspace' : 'some workspaces'}, so these totals may lack failures. A
              new upload from a current forkless has them all.
            </Notice>
          )
        );
      }}
    </Loaded>
  );
}
