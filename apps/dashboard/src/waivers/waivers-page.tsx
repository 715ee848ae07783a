'use client';

import { listWaivers, waiverSchema, type WaiverView } from '@forkless/contracts';
import { useOrg } from '../session/org';
import { DialogButton } from '../ui/dialogs';
import { ChoiceFilter, Filters } from '../ui/filters';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Status } from '../ui/status';
import { Hint, Time } from '../ui/text';
import { useUrlState } from '../ui/use-url-state';
import { RequestForm } from './request-form';
import { useWaiverSettings } from './use-waiver-settings';
import { WaiverActions } from './waiver-actions';
import { WaiverScope } from './waiver-scope';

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

function Lapses({ waiver: { expires_at, status } }: { waiver: WaiverView }) {
  const lastDay = useWaiverSettings().data?.last_day;
  const isOpen = status === 'pending' || status === 'approved';
  return (
    <>
      <Time value={expires_at} />
      {isOpen && lastDay && expires_at.slice(0, 10) > lastDay && <Hint>Past the limit</Hint>}
    </>
  );
}

export function WaiversPage() {
  const { params, can } = useOrg();
  const [filters, update] = useUrlState('status');
  const needsAnother = useWaiverSettings().data?.require_second_approver && can('policy:write');
  const statuses = waiverSchema.shape.status;
  const status = statuses.safeParse(filters.status).data;
  return (
    <Page
      title="Waivers"
      description="An approved waiver leaves one rule or control out of some modules until it lapses, for everyone or only for some teams and resources. The manifest records it."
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
          'Rule or control': (waiver) => <WaiverScope waiver={waiver} />,
          Reason: (waiver) => <Reason waiver={waiver} />,
          Status: (waiver) => (
            <>
              <Status value={waiver.status} />
              {waiver.status === 'pending' && waiver.mine && needsAnother && (
                <Hint>Another admin decides</Hint>
              )}
              {waiver.status === 'approved' && (
                <Hint>{waiver.automatic ? 'Every download' : 'If a call disables it'}</Hint>
              )}
            </>
          ),
          Lapses: (waiver) => <Lapses waiver={waiver} />,
          Actions: can('waivers:request') && ((waiver) => <WaiverActions waiver={waiver} />),
        }}
      />
    </Page>
  );
}
