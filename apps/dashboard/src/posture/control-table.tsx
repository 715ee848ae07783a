import { type ControlPosture, listControlPosture, type VerdictFilters } from '@forkless/contracts';
import { useQuery } from '../api/use-query';
import { SearchableTable } from '../catalog/searchable-table';
import { TitledLink } from '../catalog/titled-link';
import { useOrg } from '../session/org';
import { formatNumber } from '../ui/format';
import { matchesSearch } from '../ui/search';
import { Status } from '../ui/status';
import { Hint, Mono } from '../ui/text';
import { Counts, Standing } from './verdict-counts';

/** Leads to the page that says how to meet it, if this server has the control. */
export function ControlCell({ id, control }: { id: string; control: ControlPosture | undefined }) {
  const { href } = useOrg();
  if (!control?.title) return <Mono>{id}</Mono>;
  const path = `/controls/${id}`;
  return <TitledLink href={control.own ? href(path) : path} title={control.title} id={id} />;
}

export function ControlTable({ filters }: { filters: Pick<VerdictFilters, 'framework' | 'workspace'> }) {
  const query = useQuery(listControlPosture, { params: useOrg().params, query: filters });
  return (
    <SearchableTable<ControlPosture>
      noun="controls"
      query={{ data: query.data?.items, error: query.error, mutate: query.mutate }}
      matches={(search, { id, title }) => matchesSearch(search, id, title ?? '')}
      example="a service, such as s3"
      columns={{
        Control: (control) => <ControlCell id={control.id} control={control} />,
        Severity: ({ severity }) => severity && <Status value={severity} />,
        Status: ({ status }) => <Standing status={status} />,
        Workspaces:
          !filters.workspace &&
          (({ failing_workspaces: failing, unjudged_workspaces: unjudged }) => (
            <>
              {failing > 0 && `${formatNumber(failing)} failing`}
              {unjudged > 0 && <Hint>{formatNumber(unjudged)} did not judge it</Hint>}
            </>
          )),
        Verdicts: ({ id, counts }) => <Counts counts={counts} filters={{ ...filters, control: id }} />,
      }}
    />
  );
}
