'use client';

import { createResetLink, listInstanceAuditEvents } from '@forkless/contracts';
import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { api } from '../api/client';
import { auditColumns } from '../activity/audit-page';
import { DialogButton } from '../ui/dialogs';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { SecretForm } from '../ui/secret-form';
import { Empty } from '../ui/states';

function ResetLinkForm({ close }: { close: () => void }) {
  const form = useForm({ initialValues: { email: '' } });
  return (
    <SecretForm
      form={form}
      label="Make the link"
      title="Password link"
      advice="It works once. Whoever opens it gets into the account, so pass it on privately."
      create={async () => (await api(createResetLink, { body: form.values })).url}
      close={close}
    >
      <TextInput
        required
        type="email"
        label="The account's email"
        data-autofocus
        {...form.getInputProps('email')}
      />
    </SecretForm>
  );
}

export function OperatorAccounts() {
  return (
    <Page
      title="Accounts"
      description="For this instance's operators: what happened to accounts and to the instance itself."
      actions={
        <DialogButton label="Reset a password" title="Reset a password">
          {(close) => <ResetLinkForm close={close} />}
        </DialogButton>
      }
    >
      <PagedTable
        label="Events"
        route={listInstanceAuditEvents}
        input={{}}
        columns={auditColumns}
        empty={<Empty title="No events yet" />}
      />
    </Page>
  );
}
