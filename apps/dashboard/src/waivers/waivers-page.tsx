'use client';

import { listWaivers, waiverSchema, type WaiverView } from '@forkless/contracts';
import { useOrg } from '../session/org';
import { DialogButton } from '../ui/dialogs';
import { ChoiceFilter, Filters } from '../ui/filters';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Status } from '../ui/status';
import { Hint, Mono, Time } from '../ui/text';
import { useUrlState } from '../ui/use-url-state';
import { RequestForm } from './request-form';
import { WaiverActions } from './waiver-actions';

function Step({ verb, by, note }: { verb: string; by: string | null; note: string | null }) {
  if (!by) return null;
  return (
    <Hint>
      {verb} by {by}
      {note && `: ${note}`}
    </Hint>
  );
}

function Reason({ waiver }: { waiver: WaiverView }) {
  return (
    <>
      {waiver.reason}
      <Hint>
        Asked by {waiver.requested_by} <Time value={waiver.created_at} />
      </Hint>
      <Step
        verb={waiver.revoked_by ? 'Approved' : 'Decided'}
        by={waiver.decided_by}
        note={waiver.decision_note}
      />
      <Step verb="Revoked" by={waiver.revoked_by} note={waiver.revocation_note} />
    </>
  );
}

export function WaiversPage() {
  const { params, can } = useOrg();
  const [filters, update] = useUrlState('status');
  const statuses = waiverSchema.shape.status;
  const status = statuses.safeParse(filters.status).data;
  return (
    <Page
      title="Waivers"
      description="An approved waiver leaves one rule or control out of some modules, until it lapses. The manifest records it."
      actions={
        can('waivers:request') && (
          <DialogButton label="Request a waiver" title="Request a waiver">
            {(close) => <RequestForm close={close} />}
          </DialogButton>
        )
      }
    >
      <Filters>
        <ChoiceFilter
          label="Status"
          choices={statuses.options}
          value={status ?? ''}
          onChange={(value) => update({ status: value })}
        />
      </Filters>
      <PagedTable
        label="Waivers"
        route={listWaivers}
        input={{ params, query: { status } }}
        empty={
          <Empty title={`No ${status ?? ''} waivers`}>
            Without one, nothing in a source line can weaken the Baseline.
          </Empty>
        }
        columns={{
          'Rule or control': ({ target, modules }) => (
            <>
              <Mono>{target}</Mono>
              <Hint>{modules.join(', ')}</Hint>
            </>
          ),
          Reason: (waiver) => <Reason waiver={waiver} />,
          Status: (waiver) => (
            <>
              <Status value={waiver.status} />
              {waiver.status === 'approved' && (
                <Hint>{waiver.automatic ? 'Every download' : 'If a call disables it'}</Hint>
              )}
            </>
          ),
          Lapses: ({ expires_at }) => <Time value={expires_at} />,
          Actions: can('waivers:request') && ((waiver) => <WaiverActions waiver={waiver} />),
        }}
      />
    </Page>
  );
}
