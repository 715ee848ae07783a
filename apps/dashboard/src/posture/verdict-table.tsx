import {
  exportVerdicts,
  getFrameworkPosture,
  listControlPosture,
  listVerdicts,
  type VerdictFilters,
  verdictStatuses,
} from '@forkless/contracts';
import { Stack } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { ExportMenu } from '../activity/export-menu';
import { useFilters } from '../activity/use-filters';
import { useQuery } from '../api/use-query';
import { useOrg } from '../session/org';
import { ChoiceFilter, Filters } from '../ui/filters';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Mono } from '../ui/text';
import { ControlCell } from './control-table';
import { RunCell, WorkspaceCell } from './run-cells';
import { Standing } from './verdict-counts';

/** A long one breaks after a dot where it can. */
function Address({ address }: { address: string }) {
  return (
    <Mono>
      {address.split(/(?<=\.)/).map((part, index) => (
        <Fragment key={index}>
          {part}
          <wbr />
        </Fragment>
      ))}
    </Mono>
  );
}

interface VerdictTableProps {
  /** The only one to show, whatever the address says. */
  workspace?: string;
  /** More filters. */
  children?: ReactNode;
}

/** The latest verdicts on resources, under the filters in the address. */
export function VerdictTable({ workspace, children }: VerdictTableProps) {
  const { params } = useOrg();
  const filters = useFilters<VerdictFilters>('framework', 'clause', 'control', 'workspace', 'status');
  const query = { ...filters.query, workspace: workspace ?? filters.query.workspace };
  const { framework, clause } = query;
  const clauses = useQuery(
    getFrameworkPosture,
    framework ? { params: { ...params, label: framework } } : null,
  );
  const controls =
    useQuery(listControlPosture, { params, query: { framework, clause, workspace } }).data?.items ?? [];
  return (
    <Stack gap={28}>
      <Filters>
        {children}
        {framework && (
          <ChoiceFilter
            label="Clause"
            choices={clauses.data?.items.map(({ clause: name }) => ({ value: name, label: name })) ?? []}
            {...filters.bind('clause')}
          />
        )}
        <ChoiceFilter
          label="Control"
          choices={controls
            .map(({ id }) => id)
            .sort()
            .map((id) => ({ value: id, label: id }))}
          {...filters.bind('control')}
        />
        <ChoiceFilter label="Verdict" choices={verdictStatuses} {...filters.bind('status')} />
        <ExportMenu route={exportVerdicts} input={{ params, query }} />
      </Filters>
      <PagedTable
        label="Resources"
        route={listVerdicts}
        input={{ params, query }}
        empty={
          <Empty title="No verdict matches">
            A resource that was not uploaded, or that no control is about, has none.
          </Empty>
        }
        columns={{
          Resource: ({ address }) => <Address address={address} />,
          Verdict: ({ status }) => <Standing status={status} />,
          Control: ({ control }) => (
            <ControlCell id={control} control={controls.find(({ id }) => id === control)} />
          ),
          Workspace:
            !workspace &&
            ((verdict) => (
              <>
                <WorkspaceCell
                  workspace={{ id: verdict.workspace_id, name: verdict.workspace }}
                  framework={framework}
                />
                <RunCell run={verdict} />
              </>
            )),
        }}
      />
    </Stack>
  );
}
