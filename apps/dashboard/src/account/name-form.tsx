import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { ApiForm } from '../ui/api-form';
import { announce } from '../ui/dialogs';
import { Panel } from '../ui/page';

export function NameForm({
  name,
  save,
}: {
  name: string;
  save: (body: { name: string }) => Promise<unknown>;
}) {
  const form = useForm({ initialValues: { name } });
  return (
    <Panel>
      <ApiForm
        form={form}
        label="Save name"
        submit={() => save(form.values).then(() => announce('Name saved'))}
      >
        <TextInput required label="Name" {...form.getInputProps('name')} />
      </ApiForm>
    </Panel>
  );
}
