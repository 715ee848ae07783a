import { approveWaiver, rejectWaiver, revokeWaiver, type WaiverView } from '@forkless/contracts';
import { Checkbox, Text } from '@mantine/core';
import { useState } from 'react';
import { api } from '../api/client';
import { NoteForm } from '../ui/note-form';
import { useOrg } from '../session/org';
import { DialogButton, rowButton } from '../ui/dialogs';
import { teamsInWords } from '../ui/format';
import { Notice } from '../ui/notice';
import { useWaiverSettings } from './use-waiver-settings';
import { whereInWords } from './where';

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
          <Text size="sm">
            It is for {teamsInWords(waiver.teams ?? []) || 'every caller'}, and{' '}
            {waiver.where ? (
              <>
                only where <code>{whereInWords(waiver.where)}</code>
              </>
            ) : (
              'for every resource'
            )}
            .
          </Text>
          {approving && waiver.fix_warning && (
            <Notice tone="warn" title="It undoes a fix">
              {waiver.fix_warning}
            </Notice>
          )}
          {approving && (
            <Checkbox
              label={`Apply it to every download of these modules${waiver.teams ? ' by these teams' : ''}`}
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

function offered(
  { status, mine }: WaiverView,
  admin: boolean,
  needsAnother = false,
): (keyof typeof DECISIONS)[] {
  if (status !== 'pending' && status !== 'approved') return [];
  if (status === 'pending' && mine && needsAnother) return ['Withdraw'];
  if (admin) return status === 'pending' ? ['Approve', 'Reject'] : ['Revoke'];
  return mine ? ['Withdraw'] : [];
}

export function WaiverActions({ waiver }: { waiver: WaiverView }) {
  const admin = useOrg().can('policy:write');
  const needsAnother = useWaiverSettings().data?.require_second_approver;
  return offered(waiver, admin, needsAnother).map((label) => (
    <Decision key={label} waiver={waiver} label={label} />
  ));
}
