import {
  getImpactDiff,
  getLatestImpactReport,
  type ImpactReportView,
  startImpactReport,
} from '@forkless/contracts';
import type { ImpactItem } from '@forkless/model';
import { Progress, Stack } from '@mantine/core';
import { ModuleCell } from '../activity/module-cell';
import { api } from '../api/client';
import { once, pollWhile, useQuery } from '../api/use-query';
import { DiffViewer } from '../code/diff-viewer';
import { useOrg } from '../session/org';
import { ActionButton } from '../ui/action-button';
import { DataTable } from '../ui/data-table';
import { DialogButton, rowButton } from '../ui/dialogs';
import { formatNumber, humanize, plural, teamsInWords } from '../ui/format';
import { Notice } from '../ui/notice';
import { Facts, Panel, Section } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Tag } from '../ui/status';
import { Hint, Prose, Time } from '../ui/text';
import { FixEffectNotices, resourcesOf } from './fix-effects';
import type { Draft } from './use-draft';

/** The worst comes first. */
const TONES = {
  failed: 'bad',
  refused: 'bad',
  downgraded: 'warn',
  upgraded: 'warn',
  changed: 'warn',
  pending: 'plain',
  unchanged: 'plain',
  already_refused: 'plain',
} as const satisfies Record<ImpactItem['status'], string>;
const WORST_FIRST = Object.keys(TONES);

function ImpactDiff({ reportId, item }: { reportId: string; item: string }) {
  const query = useQuery(getImpactDiff, { params: { ...useOrg().params, id: reportId, item } }, once);
  return (
    <Stack gap="sm">
      <Hint>
        From what is served today, or from the upstream if nothing is, to what the draft would serve.
      </Hint>
      <Loaded query={query}>{({ files }) => <DiffViewer files={files} />}</Loaded>
    </Stack>
  );
}

function Effect({ item: { message, outcomes, files, fix_effects: effects } }: { item: ImpactItem }) {
  const results = [...new Set(outcomes.map(({ after }) => after))];
  return (
    <>
      {message && <div>{message}</div>}
      {files.length > 0 && `${plural(files.length, 'file')} would differ`}
      {results.map((result) => {
        const ids = outcomes.filter(({ after }) => after === result).map(({ id }) => id);
        return (
          <Hint key={result} lines={2}>
            {ids.length} {result ? `now ${result.replaceAll('_', ' ')}` : 'no longer applied'}:{' '}
            {ids.join(', ')}
          </Hint>
        );
      })}
      {effects && effects.now.length > 0 && (
        <Hint>
          The next apply destroys: <Prose text={resourcesOf(effects.now)} />
        </Hint>
      )}
      {effects && effects.later.length > 0 && (
        <Hint lines={2}>
          Without fix again, it would destroy: <Prose text={resourcesOf(effects.later)} />
        </Hint>
      )}
    </>
  );
}

function Report({ report, outOfDate }: { report: ImpactReportView; outOfDate: boolean }) {
  const { href } = useOrg();
  const count = (...statuses: ImpactItem['status'][]) =>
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
      <FixEffectNotices effects={report.fix_effects} />
      <Facts
        facts={{
          'Would change': count('changed', 'upgraded'),
          'Would be downgraded': count('downgraded'),
          'Builds that would fail or be refused': count('failed', 'refused'),
          Unchanged: count('unchanged'),
          'Already refused': count('already_refused'),
          Run: <Time value={report.created_at} />,
          By: report.author,
        }}
      />
      <DataTable
        label="Impact"
        items={report.items.toSorted((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status))}
        empty={<Empty title="No module to compare">Your organization has not downloaded a module yet.</Empty>}
        columns={{
          Module: ({ module, version, host, request, teams, preview_id: id }) => (
            <ModuleCell
              module={module}
              details={[version, host, request, teamsInWords(teams)]}
              href={id && href(`/builds/${id}`)}
            />
          ),
          Downloads: ({ downloads }) => formatNumber(downloads),
          Status: ({ status }) => <Tag tone={TONES[status]}>{humanize(status)}</Tag>,
          Effect: (item) => <Effect item={item} />,
          Actions: ({ id, module, version, files }) =>
            files.length > 0 && (
              <DialogButton {...rowButton} large label="Diff" title={`${module} ${version} under the draft`}>
                {() => <ImpactDiff reportId={report.id} item={id} />}
              </DialogButton>
            ),
        }}
      />
    </>
  );
}

const isRunning = ({ latest }: { latest: ImpactReportView | null }) => latest?.status === 'running';

export function ImpactReport({ draft }: { draft: Draft }) {
  const { params, can } = useOrg();
  const query = useQuery(getLatestImpactReport, { params }, pollWhile(isRunning, 1000));

  async function run(): Promise<void> {
    await draft.save();
    await query.mutate({ latest: await api(startImpactReport, { params }) }, { revalidate: false });
  }

  return (
    <Section
      title="What would be served?"
      description="The impact report builds the module versions that your organization has downloaded, and compares the draft with today. A module that builds can still fail a plan."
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
                It shows which modules would change or be refused, before you Enforce.
              </Empty>
            </Panel>
          )
        }
      </Loaded>
    </Section>
  );
}
