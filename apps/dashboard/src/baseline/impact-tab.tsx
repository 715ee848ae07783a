import { getLatestImpactReport, type ImpactReportView, startImpactReport } from '@forkless/contracts';
import type { ImpactItem } from '@forkless/model';
import { Progress } from '@mantine/core';
import { ModuleCell } from '../activity/module-cell';
import { api } from '../api/client';
import { pollWhile, useQuery } from '../api/use-query';
import { PreviewView } from '../preview/preview-view';
import { usePreviewById } from '../preview/use-preview';
import { useOrg } from '../session/org';
import { ActionButton } from '../ui/action-button';
import { DataTable } from '../ui/data-table';
import { DialogButton, rowButton } from '../ui/dialogs';
import { formatNumber, plural } from '../ui/format';
import { Notice } from '../ui/notice';
import { Facts, Panel, Section } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Status } from '../ui/status';
import { Hint, Time } from '../ui/text';
import type { Draft } from './use-draft';

const WORST_FIRST = ['failed', 'refused', 'changed', 'pending', 'unchanged'];

function ImpactDiff({ id }: { id: string }) {
  return <PreviewView query={usePreviewById(useOrg().slug, id)} />;
}

function Effect({ item: { message, outcomes, files } }: { item: ImpactItem }) {
  const results = [...new Set(outcomes.map(({ after }) => after))];
  return (
    <>
      {message ?? (files.length > 0 && `${plural(files.length, 'file')} would differ`)}
      {results.map((result) => {
        const ids = outcomes.filter(({ after }) => after === result).map(({ id }) => id);
        return (
          <Hint key={result} lines={2}>
            {ids.length} {result ? `now ${result.replaceAll('_', ' ')}` : 'no longer applied'}:{' '}
            {ids.join(', ')}
          </Hint>
        );
      })}
    </>
  );
}

function Report({ report, outOfDate }: { report: ImpactReportView; outOfDate: boolean }) {
  const count = (...statuses: string[]) =>
    report.items.filter(({ status }) => statuses.includes(status)).length;
  return (
    <>
      {outOfDate && <Notice tone="warn">The Baseline has changed since this report. Run it again.</Notice>}
      {report.truncated && (
        <Notice tone="info">More was downloaded than a report holds. These are the most used.</Notice>
      )}
      {report.status === 'running' && (
        <Panel>
          <span role="status">
            Built {report.done} of {report.total}
          </span>
          <Progress
            size="xs"
            value={(100 * report.done) / Math.max(report.total, 1)}
            aria-label="Progress of the report"
          />
        </Panel>
      )}
      <Facts
        facts={{
          'Would change': count('changed'),
          'Would fail or be refused': count('failed', 'refused'),
          Unchanged: count('unchanged'),
          Run: <Time value={report.created_at} />,
          By: report.author,
        }}
      />
      <DataTable
        label="Impact"
        items={report.items.toSorted((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status))}
        empty={
          <Empty title="Nothing would be affected">Your organization has not downloaded a module yet.</Empty>
        }
        columns={{
          Module: ({ module, version, host, request }) => (
            <ModuleCell module={module} details={[version, host, request]} />
          ),
          Downloads: ({ downloads }) => formatNumber(downloads),
          Status: ({ status }) => <Status value={status} />,
          Effect: (item) => <Effect item={item} />,
          Actions: ({ module, version, preview_id: id }) =>
            id && (
              <DialogButton {...rowButton} large label="Diff" title={`${module} ${version} under the draft`}>
                {() => <ImpactDiff id={id} />}
              </DialogButton>
            ),
        }}
      />
    </>
  );
}

const isRunning = ({ latest }: { latest: ImpactReportView | null }) => latest?.status === 'running';

export function ImpactTab({ draft }: { draft: Draft }) {
  const { params, can } = useOrg();
  const query = useQuery(getLatestImpactReport, { params }, pollWhile(isRunning, 1000));

  async function run(): Promise<void> {
    await draft.save();
    await query.mutate({ latest: await api(startImpactReport, { params }) }, { revalidate: false });
  }

  return (
    <Section
      title="Impact report"
      description="Builds the draft for the module versions that your organization has downloaded."
      actions={can('policy:write') && <ActionButton action={run}>Run the report</ActionButton>}
    >
      <Loaded query={query}>
        {({ latest }) =>
          latest ? (
            <Report
              report={latest}
              outOfDate={draft.unsaved || latest.baseline_etag !== draft.baseline.etag}
            />
          ) : (
            <Panel>
              <Empty title="No report yet">
                It shows what would change and what would fail, before you Enforce.
              </Empty>
            </Panel>
          )
        }
      </Loaded>
    </Section>
  );
}
