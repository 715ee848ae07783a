import { approveWaiver, rejectWaiver, revokeWaiver, type WaiverView } from '@forkless/contracts';
import { Checkbox, Text } from '@mantine/core';
import { useState } from 'react';
import { api } from '../api/client';
import { NoteForm } from '../ui/note-form';
import { useOrg } from '../session/org';
import { DialogButton, rowButton } from '../ui/dialogs';

const DECISIONS = {
  Approve: { route: approveWaiver, done: 'Waiver approved' },
  Reject: { route: rejectWaiver, done: 'Waiver rejected' },
  Revoke: { route: revokeWaiver, done: 'Waiver revoked' },
  Withdraw: { route: revokeWaiver, done: 'Waiver withdrawn' },
};

function Decision({ waiver, label }: { waiver: WaiverView; label: keyof typeof DECISIONS }) {
  const params = { ...useOrg().params, id: waiver.id };
  const [automatic, setAutomatic] = useState(false);
  const { route, done } = DECISIONS[label];
  const approving = label === 'Approve';
  return (
    <DialogButton {...rowButton} label={label} title={`${label} this waiver?`}>
      {(close) => (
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
      )}
    </DialogButton>
  );
}

function offered({ status, mine }: WaiverView, admin: boolean): (keyof typeof DECISIONS)[] {
  if (status !== 'pending' && status !== 'approved') return [];
  if (admin) return status === 'pending' ? ['Approve', 'Reject'] : ['Revoke'];
  return mine ? ['Withdraw'] : [];
}

export function WaiverActions({ waiver }: { waiver: WaiverView }) {
  const admin = useOrg().can('policy:write');
  return offered(waiver, admin).map((label) => <Decision key={label} waiver={waiver} label={label} />);
}
