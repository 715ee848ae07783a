import { Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { ApiForm, type ApiFormProps } from './api-form';
import { announce } from './dialogs';

interface NoteFormProps extends Pick<ApiFormProps, 'label' | 'danger' | 'disabled' | 'children'> {
  /** Makes the change, and gives what to announce. */
  action: (note: string) => Promise<string>;
  close: () => void;
}

/** A decision with a note, which the history and the audit log keep. */
export function NoteForm({ action, close, children, ...rest }: NoteFormProps) {
  const form = useForm({ initialValues: { note: '' } });

  async function submit(): Promise<void> {
    const done = await action(form.values.note);
    close();
    await announce(done);
  }

  return (
    <ApiForm {...rest} form={form} submit={submit} onCancel={close}>
      {children}
      <Textarea
        label="Note"
        placeholder="Why, for whoever reads the history"
        data-autofocus
        {...form.getInputProps('note')}
      />
    </ApiForm>
  );
}
