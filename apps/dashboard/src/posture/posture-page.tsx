'use client';

import { getPosture, type Posture } from '@forkless/contracts';
import { Stack } from '@mantine/core';
import { pollWhile, useQuery } from '../api/use-query';
import { useOrg } from '../session/org';
import { DialogButton } from '../ui/dialogs';
import { plural } from '../ui/format';
import { Link } from '../ui/link';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { Tabbed } from '../ui/tabbed';
import { useUrlState } from '../ui/use-url-state';
import { AuditorFileForm } from './auditor-file';
import { ClauseTable } from './clause-table';
import { ControlTable } from './control-table';
import { FirstUpload } from './first-upload';
import { FrameworkSelect } from './framework-select';
import { FrameworkTable } from './framework-table';
import { Trend } from './trend';
import { UnjudgedNotice } from './unjudged-notice';
import { useFramework } from './use-framework';
import { usePostureLinks } from './use-posture-links';
import { CountFigures } from './verdict-counts';
import { WorkspaceTable } from './workspace-table';

interface ViewProps {
  posture: Posture;
  framework: string | undefined;
}

function Doubts({ posture: { workspaces, quiet_days }, framework }: ViewProps) {
  const links = usePostureLinks();
  const doubts = [
    ['quiet', `gone quiet: no run for ${plural(quiet_days, 'day')}, so the verdicts may be out of date.`],
    ['incomplete', 'an incomplete latest run, so resources may be missing.'],
  ] as const;
  if (workspaces.quiet + workspaces.incomplete === 0) return null;
  return (
    <Notice tone="warn">
      {doubts.map(
        ([only, words]) =>
          workspaces[only] > 0 && (
            <div key={only}>
              <Link
                href={`${links.posture({ framework, tab: 'workspaces', only })}#lists`}
                underline="always"
              >
                {plural(workspaces[only], 'workspace')}
              </Link>{' '}
              {workspaces[only] === 1 ? 'has' : 'have'} {words}
            </div>
          ),
      )}
    </Notice>
  );
}

function Standings({ posture, framework }: ViewProps) {
  const [{ tab }, update] = useUrlState('tab');
  const selected = framework ? posture.frameworks.find(({ label }) => label === framework) : posture;
  if (!selected)
    return <Notice tone="bad">This server has no framework “{framework}”. Choose one above.</Notice>;
  return (
    <>
      <Stack gap="sm">
        <Doubts posture={posture} framework={framework} />
        <UnjudgedNotice filters={{ framework }} />
        <CountFigures counts={selected.counts} filters={{ framework }} />
        <Trend framework={framework} />
      </Stack>
      <div id="lists">
        <Tabbed
          value={tab}
          onChange={(value) => update({ tab: value })}
          tabs={{
            ...(framework
              ? { Clauses: <ClauseTable framework={framework} /> }
              : { Frameworks: <FrameworkTable frameworks={posture.frameworks} /> }),
            Workspaces: <WorkspaceTable />,
            Controls: <ControlTable filters={{ framework }} />,
          }}
        />
      </div>
    </>
  );
}

const awaitsFirstUpload = ({ workspaces }: Posture) => workspaces.total === 0;

export function PosturePage() {
  const query = useQuery(getPosture, { params: useOrg().params }, pollWhile(awaitsFirstUpload, 5000));
  const { framework, field } = useFramework();
  const posture = query.data;
  const known = posture && !awaitsFirstUpload(posture) ? posture : undefined;
  const chosen = known?.frameworks.find(({ label }) => label === framework);
  return (
    <Page
      title={chosen ? `Posture: ${chosen.name}` : 'Posture'}
      description={
        known
          ? `The latest verdicts of ${plural(known.workspaces.total, 'workspace')}, one for each resource and control.`
          : 'How the resources of your workspaces stand against each control.'
      }
      actions={
        posture && (
          <>
            {known && <FrameworkSelect frameworks={known.frameworks} {...field} />}
            <DialogButton variant="default" label="Auditor's file…" title="Download the auditor's file">
              {(close) => <AuditorFileForm posture={posture} framework={chosen?.label} close={close} />}
            </DialogButton>
          </>
        )
      }
    >
      <Loaded query={query} rows={6}>
        {({ frameworks }) =>
          known ? (
            <Standings posture={known} framework={framework} />
          ) : (
            <FirstUpload frameworks={frameworks} />
          )
        }
      </Loaded>
    </Page>
  );
}
