import { approveWaiver, rejectWaiver, revokeWaiver, type WaiverView } from '@forkless/contracts';
import { Button, Checkbox, Text } from '@mantine/core';
import { useState } from 'react';
import { api } from '../api/client';
import { NoteForm } from '../ui/note-form';
import { useOrg } from '../session/org';
import { rowButton } from '../ui/dialogs';

const DECISIONS = {
  Approve: { route: approveWaiver, done: 'Waiver approved' },
  Reject: { route: rejectWaiver, done: 'Waiver rejected' },
  Revoke: { route: revokeWaiver, done: 'Waiver revoked' },
  Withdraw: { route: revokeWaiver, done: 'Waiver withdrawn' },
};

export interface Decision {
  waiver: WaiverView;
  label: keyof typeof DECISIONS;
}

export function DecisionForm({ waiver, label, close }: Decision & { close: () => void }) {
  const params = { ...useOrg().params, id: waiver.id };
  const [automatic, setAutomatic] = useState(false);
  const { route, done } = DECISIONS[label];
  const approving = label === 'Approve';
  return (
    <NoteForm
      label={label}
      danger={!approving}
      close={close}
      action={async (note) => {
        await api(route, { params, body: approving ? { note, automatic } : { note } });
        return done;
      }}
    >
      <Text size="sm">
        {waiver.requested_by} asked to leave <code>{waiver.target}</code> out of{' '}
        <code>{waiver.modules.join(', ')}</code> until {waiver.expires_at.slice(0, 10)}: {waiver.reason}
      </Text>
      {approving && (
        <Checkbox
          label="Apply it to every download of these modules"
          description="Otherwise a call opts in, with disable in its URL or ruleset."
          checked={automatic}
          onChange={(event) => setAutomatic(event.currentTarget.checked)}
        />
      )}
    </NoteForm>
  );
}

function offered({ status, mine }: WaiverView, admin: boolean): Decision['label'][] {
  if (status !== 'pending' && status !== 'approved') return [];
  if (admin) return status === 'pending' ? ['Approve', 'Reject'] : ['Revoke'];
  return mine ? ['Withdraw'] : [];
}

export function WaiverActions({
  waiver,
  choose,
}: {
  waiver: WaiverView;
  choose: (decision: Decision) => void;
}) {
  const admin = useOrg().can('policy:write');
  return offered(waiver, admin).map((label) => (
    <Button key={label} {...rowButton} onClick={() => choose({ waiver, label })}>
      {label}
    </Button>
  ));
}
