import { exportWorkspaces, listWorkspaces, type WorkspaceFilters } from '@forkless/contracts';
import { Stack } from '@mantine/core';
import { ExportMenu } from '../activity/export-menu';
import { useFilters } from '../activity/use-filters';
import { useOrg } from '../session/org';
import { ChoiceFilter, Filters, TextFilter } from '../ui/filters';
import { formatNumber } from '../ui/format';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { RunCell, WorkspaceCell } from './run-cells';
import { Counts } from './verdict-counts';

const KINDS = listWorkspaces.query.shape.only.unwrap().options;

export function WorkspaceTable() {
  const { params } = useOrg();
  const { query, bind } = useFilters<WorkspaceFilters>('framework', 'search', 'only');
  const { framework } = query;
  return (
    <Stack gap={28}>
      <Filters>
        <TextFilter label="Name" placeholder="Part of a workspace's name" {...bind('search')} />
        <ChoiceFilter label="State" choices={KINDS} {...bind('only')} />
        <ExportMenu route={exportWorkspaces} input={{ params, query }} />
      </Filters>
      <PagedTable
        label="Workspaces"
        route={listWorkspaces}
        input={{ params, query }}
        empty={<Empty title="No workspace matches" />}
        columns={{
          Workspace: (workspace) => <WorkspaceCell workspace={workspace} framework={framework} />,
          'Latest run': (workspace) => <RunCell run={workspace} />,
          Resources: ({ resources }) => formatNumber(resources),
          Verdicts: ({ name, counts }) => <Counts counts={counts} filters={{ framework, workspace: name }} />,
        }}
      />
    </Stack>
  );
}
