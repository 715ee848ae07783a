import {
  getWorkspaceImpact,
  type ImpactGroup,
  type ImpactOutcomes,
  type WorkspaceImpact,
} from '@forkless/contracts';
import { Stack } from '@mantine/core';
import { RunCell, WorkspaceCell } from '../posture/run-cells';
import { usePostureLinks } from '../posture/use-posture-links';
import { DataTable } from '../ui/data-table';
import { DialogButton, rowButton } from '../ui/dialogs';
import { Fold } from '../ui/fold';
import { formatNumber, plural } from '../ui/format';
import { Link } from '../ui/link';
import { Notice } from '../ui/notice';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Tag } from '../ui/status';
import { Hint, Mono, MonoList } from '../ui/text';
import { OUTCOME_WORDS } from './impact-words';

const OUTCOMES = Object.keys(OUTCOME_WORDS) as (keyof ImpactOutcomes)[];

function Outcomes({ outcomes }: { outcomes: ImpactOutcomes }) {
  const found = OUTCOMES.filter((outcome) => outcomes[outcome] > 0);
  if (found.length === 0) return <Hint>No finding</Hint>;
  return found.map((outcome) => (
    <div key={outcome}>
      {formatNumber(outcomes[outcome])} {OUTCOME_WORDS[outcome]}
    </div>
  ));
}

function Controls({ workspace: { name, controls, unjudged } }: { workspace: WorkspaceImpact }) {
  const links = usePostureLinks();
  return (
    <Stack gap="sm">
      {unjudged.length > 0 && (
        <Notice
          tone="warn"
          title={`Its latest run did not judge ${plural(unjudged.length, 'control')} of the draft`}
        >
          <Fold label="Which controls" inherit startsOpen={unjudged.length <= 5}>
            <div>
              <MonoList items={unjudged} />
            </div>
          </Fold>
        </Notice>
      )}
      {controls.length > 0 && (
        <DataTable
          label="Controls"
          items={controls}
          empty={null}
          columns={{
            Control: ({ id }) => (
              <Link href={links.resources({ workspace: name, control: id })} underline="always">
                <Mono>{id}</Mono>
              </Link>
            ),
            Today: ({ today }) => <Outcomes outcomes={today} />,
            Draft: ({ draft }) => <Outcomes outcomes={draft} />,
          }}
        />
      )}
    </Stack>
  );
}

interface ImpactWorkspacesProps {
  input: { params: { org: string } };
  only: ImpactGroup | undefined;
}

export function ImpactWorkspaces({ input, only }: ImpactWorkspacesProps) {
  return (
    <PagedTable
      label="Workspaces under the draft"
      route={getWorkspaceImpact}
      input={{ ...input, query: { only } }}
      pageSize={10}
      empty={<Empty title="No workspace matches" />}
      columns={{
        Workspace: (workspace) => <WorkspaceCell workspace={workspace} />,
        'Latest run': (workspace) => <RunCell run={workspace} />,
        Today: ({ today }) => <Outcomes outcomes={today} />,
        Draft: ({ draft, newly_blocked, unjudged }) => (
          <Stack gap={2} align="flex-start">
            {newly_blocked && <Tag tone="bad">Newly blocked</Tag>}
            {unjudged.length > 0 && <Tag tone="warn">{plural(unjudged.length, 'control')} not judged</Tag>}
            <div>
              <Outcomes outcomes={draft} />
            </div>
          </Stack>
        ),
        Actions: (workspace) =>
          workspace.controls.length + workspace.unjudged.length > 0 && (
            <DialogButton {...rowButton} large label="Controls" title={`${workspace.name} under the draft`}>
              {() => <Controls workspace={workspace} />}
            </DialogButton>
          ),
      }}
    />
  );
}
