'use client';

import {
  type AuditEventView,
  type AuditFilters,
  exportAuditEvents,
  listAuditEvents,
} from '@forkless/contracts';
import { organizationActions } from '@forkless/model';
import { useOrg } from '../session/org';
import type { TableColumns } from '../ui/data-table';
import { DayFilter, Filters, TextFilter } from '../ui/filters';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Hint, Mono, Time } from '../ui/text';
import { ExportMenu } from './export-menu';
import { RecordButton } from './record-button';
import { useFilters } from './use-filters';

export const auditColumns: TableColumns<AuditEventView> = {
  Action: ({ action }) => <Mono whole>{action}</Mono>,
  Target: ({ target }) => target,
  Actor: ({ actor, actor_type, ip }) => (
    <>
      {actor}
      <Hint>{[actor_type, ip].filter(Boolean).join(' · ')}</Hint>
    </>
  ),
  When: ({ created_at }) => <Time value={created_at} />,
  Actions: (event) => <RecordButton title={event.action} record={event} />,
};

export function AuditPage() {
  const { query, bind } = useFilters<AuditFilters>('action', 'actor', 'target');
  const input = { params: useOrg().params, query };
  return (
    <Page
      title="Audit log"
      description="Every change to this organization, and who made it."
      actions={<ExportMenu route={exportAuditEvents} input={input} />}
    >
      <Filters>
        <TextFilter
          label="Action"
          placeholder="A word, such as revoke"
          suggestions={organizationActions}
          {...bind('action')}
        />
        <TextFilter label="Actor" placeholder="Part of an email" {...bind('actor')} />
        <TextFilter label="Target" {...bind('target')} />
        <DayFilter label="From" {...bind('from')} />
        <DayFilter label="To" {...bind('to')} />
      </Filters>
      <PagedTable
        label="Audit events"
        route={listAuditEvents}
        input={input}
        columns={auditColumns}
        empty={<Empty title="No event matches" />}
      />
    </Page>
  );
}
