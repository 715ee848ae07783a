'use client';

import { listMembers, type Member, putMemberTeams, updateMember } from '@forkless/contracts';
import { useForm } from '@mantine/form';
import { api } from '../api/client';
import { useOrg } from '../session/org';
import { AssignTeams } from '../teams/assign-teams';
import { ApiForm } from '../ui/api-form';
import { announce, DialogButton, rowButton } from '../ui/dialogs';
import { humanize } from '../ui/format';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Tag } from '../ui/status';
import { Hint, MonoList, Time } from '../ui/text';
import { InvitationForm, Invitations } from './invitations';
import { RemoveMemberForm } from './remove-member-form';
import { RoleSelect } from './role-select';

function RoleForm({ member: { user_id, role }, close }: { member: Member; close: () => void }) {
  const { params } = useOrg();
  const form = useForm({ initialValues: { role } });

  async function submit(): Promise<void> {
    await api(updateMember, { params: { ...params, user_id }, body: form.values });
    close();
    await announce('Role changed');
  }

  return (
    <ApiForm form={form} label="Save" submit={submit} onCancel={close}>
      <RoleSelect
        description="Their tokens lose the scopes that the new role lacks, and do not get them back."
        {...form.getInputProps('role')}
      />
    </ApiForm>
  );
}

function MemberActions({ member }: { member: Member }) {
  const { params, can, userId } = useOrg();
  const { user_id, email, role, teams } = member;
  const assign = (
    <AssignTeams
      name={email}
      teams={teams}
      save={(body) => api(putMemberTeams, { params: { ...params, user_id }, body })}
    />
  );
  if (role === 'owner' && !can('org:own')) return assign;
  return (
    <>
      {user_id !== userId && (
        <DialogButton {...rowButton} label="Remove" title={`Remove ${email}?`}>
          {(close) => <RemoveMemberForm member={member} close={close} />}
        </DialogButton>
      )}
      <DialogButton {...rowButton} label="Change role" title={`Role of ${email}`}>
        {(close) => <RoleForm member={member} close={close} />}
      </DialogButton>
      {assign}
    </>
  );
}

export function MembersPage() {
  const { params, can, userId } = useOrg();
  return (
    <Page
      title="Members"
      actions={
        can('org:admin') && (
          <DialogButton label="Invite" title="Invite someone">
            {(close) => <InvitationForm close={close} />}
          </DialogButton>
        )
      }
    >
      <PagedTable
        label="Members"
        route={listMembers}
        input={{ params }}
        empty={<Empty title="No members" />}
        columns={{
          Member: ({ user_id, name, email }) => (
            <>
              {name || email} {user_id === userId && <Tag>You</Tag>}
              <Hint>{email}</Hint>
            </>
          ),
          Role: ({ role }) => humanize(role),
          Teams: ({ teams }) => <MonoList items={teams} absent="None" />,
          Joined: ({ joined_at }) => <Time value={joined_at} />,
          Actions: can('org:admin') && ((member) => <MemberActions key={member.user_id} member={member} />),
        }}
      />
      <Invitations />
    </Page>
  );
}
