import { getAuditorFile, type Posture } from '@forkless/contracts';
import { Group, NativeSelect, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { fetchFile } from '../api/client';
import { useOrg } from '../session/org';
import { ApiForm } from '../ui/api-form';
import { daysFromNow, plural } from '../ui/format';
import { saveFile } from '../ui/save-file';
import { frameworkChoices } from './framework-select';

const USUAL_DAYS = 90;

const daysAgo = (days: number) => daysFromNow(-days).slice(0, 10);

interface AuditorFileFormProps {
  posture: Posture;
  framework: string | undefined;
  close: () => void;
}

export function AuditorFileForm({ posture, framework, close }: AuditorFileFormProps) {
  const { params } = useOrg();
  const { frameworks, retention_days: retention } = posture;
  const form = useForm({
    initialValues: {
      framework: framework ?? frameworks.find(({ required }) => required)?.label ?? '',
      since: daysAgo(Math.min(USUAL_DAYS, retention) - 1),
      until: daysAgo(0),
    },
  });

  async function download(): Promise<void> {
    saveFile(await fetchFile(getAuditorFile, { params, query: form.values }));
    close();
  }

  return (
    <ApiForm form={form} label="Download" submit={download} onCancel={close}>
      <Text size="sm">
        One HTML file, with the verdicts on each clause and resource, and what they do not prove.
      </Text>
      <NativeSelect
        required
        label="Framework"
        data={[{ value: '', label: 'Choose one', disabled: true }, ...frameworkChoices(frameworks)]}
        data-autofocus
        {...form.getInputProps('framework')}
      />
      <Group grow align="flex-start">
        <TextInput
          required
          type="date"
          label="From"
          max={form.values.until}
          {...form.getInputProps('since')}
        />
        <TextInput required type="date" label="To" {...form.getInputProps('until')} />
      </Group>
      <Text size="xs" c="dimmed">
        Both days count, in UTC. Runs are kept for {plural(retention, 'day')}.
      </Text>
    </ApiForm>
  );
}
