import { deleteVersionNotice, type ModuleVersion, putVersionNotice } from '@forkless/contracts';
import { Text, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { api } from '../api/client';
import { ApiForm } from '../ui/api-form';
import { announce, DialogButton, rowButton } from '../ui/dialogs';
import { type VersionParams, VersionUsers } from './version-users';

const NOTICES = {
  deprecated: {
    label: 'Deprecate',
    effect: 'It is still served. forkless verify and previews warn of it, with your reason; init cannot.',
  },
  withdrawn: {
    label: 'Withdraw',
    effect:
      'From the next download on it is refused, also inside other modules, and a range gets another version that fits. Installed copies stay, and forkless verify fails on them. You can reinstate it.',
  },
};

interface FormProps {
  params: VersionParams;
  close: () => void;
}

function NoticeForm({
  params,
  status,
  reason,
  close,
}: FormProps & { status: keyof typeof NOTICES; reason: string }) {
  const form = useForm({ initialValues: { reason } });
  const { label, effect } = NOTICES[status];

  async function submit(): Promise<void> {
    await api(putVersionNotice, { params, body: { status, ...form.values } });
    close();
    await announce(`${params.version} is ${status}`);
  }

  return (
    <ApiForm form={form} label={label} danger={status === 'withdrawn'} submit={submit} onCancel={close}>
      <Text size="sm">{effect}</Text>
      <VersionUsers params={params} />
      <Textarea
        required
        label="Reason"
        placeholder="What is wrong, and what to use instead"
        data-autofocus
        {...form.getInputProps('reason')}
      />
    </ApiForm>
  );
}

function ReinstateForm({ params, close }: FormProps) {
  async function submit(): Promise<void> {
    await api(deleteVersionNotice, { params });
    close();
    await announce(`${params.version} is reinstated`);
  }

  return (
    <ApiForm label="Reinstate" submit={submit} onCancel={close}>
      <Text size="sm">From the next download on, it is a version like any other.</Text>
    </ApiForm>
  );
}

export function VersionActions({
  params,
  notice,
}: {
  params: VersionParams;
  notice: ModuleVersion['notice'];
}) {
  return (
    <>
      {(['deprecated', 'withdrawn'] as const)
        // To deprecate a withdrawn version would serve it again.
        .filter((status) => status !== notice?.status && notice?.status !== 'withdrawn')
        .map((status) => (
          <DialogButton
            key={status}
            {...rowButton}
            large
            label={NOTICES[status].label}
            title={`${NOTICES[status].label} ${params.version}?`}
          >
            {(close) => (
              <NoticeForm params={params} status={status} reason={notice?.reason ?? ''} close={close} />
            )}
          </DialogButton>
        ))}
      {notice && (
        <DialogButton {...rowButton} label="Reinstate" title={`Reinstate ${params.version}?`}>
          {(close) => <ReinstateForm params={params} close={close} />}
        </DialogButton>
      )}
    </>
  );
}
