'use client';

import { type BuildFilters, type BuildSummary, exportBuilds, listBuilds } from '@forkless/contracts';
import { buildPurposeSchema, buildStatusSchema } from '@forkless/model';
import { ExportMenu } from '../activity/export-menu';
import { ModuleCell } from '../activity/module-cell';
import { useFilters } from '../activity/use-filters';
import { useModuleNames } from '../modules/use-module-names';
import { useRules } from '../rules/use-rules';
import { useOrg } from '../session/org';
import { ChoiceFilter, DayFilter, Filters, TextFilter } from '../ui/filters';
import { formatDuration, humanize, plural } from '../ui/format';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Status } from '../ui/status';
import { Hint, Time } from '../ui/text';

function Result({ build: { error, outcomes, files_changed, rules, frameworks } }: { build: BuildSummary }) {
  if (error) return <Hint lines={2}>{error.message}</Hint>;
  const enforced = Object.values(outcomes).filter((outcome) => outcome === 'enforced').length;
  return (
    <>
      {files_changed !== null && `${enforced} enforced, ${plural(files_changed, 'file')} changed`}
      <Hint>{[plural(rules.length, 'rule'), ...frameworks].join(' · ')}</Hint>
    </>
  );
}

export function BuildsPage() {
  const { params, href } = useOrg();
  const { query, filtered, bind } = useFilters<BuildFilters>('module', 'status', 'rule', 'purpose');
  const modules = useModuleNames();
  const ruleIds = useRules(params.org).data?.map(({ id }) => id);
  const input = { params, query };
  return (
    <Page
      title="Builds"
      description="A module version under one policy. It is built once, then served from storage."
      actions={<ExportMenu route={exportBuilds} input={input} />}
    >
      <Filters>
        <TextFilter label="Module" placeholder="Its address" suggestions={modules} {...bind('module')} />
        <TextFilter label="Rule" placeholder="A rule's id" suggestions={ruleIds} {...bind('rule')} />
        <ChoiceFilter label="Outcome" choices={buildStatusSchema.options} {...bind('status')} />
        <ChoiceFilter label="Made for" choices={buildPurposeSchema.options} {...bind('purpose')} />
        <DayFilter label="From" {...bind('from')} />
        <DayFilter label="To" {...bind('to')} />
      </Filters>
      <PagedTable
        label="Builds"
        route={listBuilds}
        input={input}
        empty={
          filtered ? (
            <Empty title="No build matches">
              A module is matched by its whole address, and a rule by its whole id.
            </Empty>
          ) : (
            <Empty title="No builds yet">The first download or preview makes one.</Empty>
          )
        }
        columns={{
          Module: ({ id, module, version, host }) => (
            <ModuleCell module={module} details={[version, host]} href={href(`/builds/${id}`)} />
          ),
          Outcome: ({ status }) => <Status value={status} />,
          Result: (build) => (
            <div style={{ maxWidth: '20rem' }}>
              <Result build={build} />
            </div>
          ),
          'Made for': ({ purpose }) => humanize(purpose),
          Took: ({ duration_ms }) => duration_ms !== null && formatDuration(duration_ms),
          When: ({ created_at }) => <Time value={created_at} />,
        }}
      />
    </Page>
  );
}
