import { useForm } from '@mantine/form';
import { ApiForm } from '../ui/api-form';
import { announce, DialogButton, rowButton } from '../ui/dialogs';
import { TeamsSelect } from './teams-select';

interface Assignment {
  teams: string[];
  save: (body: { teams: string[] }) => Promise<unknown>;
}

function AssignmentForm({ teams, save, close }: Assignment & { close: () => void }) {
  const form = useForm({ initialValues: { teams } });

  async function submit(): Promise<void> {
    await save(form.values);
    close();
    await announce('Teams saved');
  }

  return (
    <ApiForm form={form} label="Save" submit={submit} onCancel={close}>
      <TeamsSelect
        description="From the next download on, the waivers and overrides of these teams apply, and those of no other."
        {...form.getInputProps('teams')}
      />
    </ApiForm>
  );
}

/** A row's button, for a member or a service token. */
export function AssignTeams({ name, ...assignment }: Assignment & { name: string }) {
  return (
    <DialogButton {...rowButton} label="Teams" title={`Teams of ${name}`}>
      {(close) => <AssignmentForm {...assignment} close={close} />}
    </DialogButton>
  );
}
