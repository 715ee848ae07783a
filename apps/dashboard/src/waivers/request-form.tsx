import { requestWaiver } from '@forkless/contracts';
import { Select, TagsInput, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { api } from '../api/client';
import { idOptions } from '../rules/id-options';
import { useTargets } from '../rules/use-rules';
import { useOrg } from '../session/org';
import { ApiForm } from '../ui/api-form';
import { announce } from '../ui/dialogs';
import { daysFromNow } from '../ui/format';

export function RequestForm({ close }: { close: () => void }) {
  const { slug, params } = useOrg();
  const targets = useTargets(slug);
  const form = useForm({
    initialValues: {
      target: '',
      modules: [] as string[],
      reason: '',
      expires_at: daysFromNow(30).slice(0, 10),
    },
  });

  async function submit(): Promise<void> {
    await api(requestWaiver, { params, body: form.values });
    close();
    await announce('Waiver requested');
  }

  return (
    <ApiForm form={form} label="Request" submit={submit} onCancel={close}>
      <Select {...idOptions(targets)} required label="Rule or control" {...form.getInputProps('target')} />
      <TagsInput
        withAsterisk
        label="Modules"
        description="Addresses or globs, such as terraform-aws-modules/s3-bucket/aws. Enter adds one."
        {...form.getInputProps('modules')}
      />
      <Textarea
        required
        label="Reason"
        description="It is written into the manifest of each waived download."
        {...form.getInputProps('reason')}
      />
      <TextInput
        required
        type="date"
        label="Last day"
        description="It lapses at the end of this day, in UTC."
        {...form.getInputProps('expires_at')}
      />
    </ApiForm>
  );
}
