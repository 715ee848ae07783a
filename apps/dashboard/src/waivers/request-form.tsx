import { requestWaiver, type WaiverSettings } from '@forkless/contracts';
import { Select, TagsInput, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { api } from '../api/client';
import { idOptions } from '../rules/id-options';
import { useRules, useTargets } from '../rules/use-rules';
import { useOrg } from '../session/org';
import { useTeams } from '../teams/use-teams';
import { ApiForm } from '../ui/api-form';
import { announce } from '../ui/dialogs';
import { daysFromNow, plural } from '../ui/format';
import { Loaded } from '../ui/states';
import { useWaiverSettings } from './use-waiver-settings';
import { toWhere, type WhereFields } from './where';
import { WhereInput } from './where-input';

const USUAL_DAYS = 30;
const EVERY_RESOURCE: WhereFields = { choice: 'all', path: '', in: [], json: '' };

function Fields({ settings: { max_days }, close }: { settings: WaiverSettings; close: () => void }) {
  const { slug, params } = useOrg();
  const targets = useTargets(slug);
  const form = useForm({
    initialValues: {
      target: '',
      modules: [] as string[],
      teams: [] as string[],
      where: EVERY_RESOURCE,
      reason: '',
      expires_at: daysFromNow(Math.min(USUAL_DAYS, max_days ?? USUAL_DAYS)).slice(0, 10),
    },
  });
  const isRule = useRules(slug).data?.some(({ id }) => id === form.values.target);
  const knownTeams = useTeams().data;
  const limit = max_days === null ? '' : ` A waiver may last ${plural(max_days, 'day')} at most.`;

  async function submit(): Promise<void> {
    const { teams } = form.values;
    const where = isRule ? null : toWhere(form.values.where);
    if (where === undefined) return form.setFieldError('where', 'Write a JSON object, as in the example.');
    await api(requestWaiver, {
      params,
      body: { ...form.values, teams: teams.length > 0 ? teams : null, where },
    });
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
      <TagsInput
        label="Teams"
        description="Names or globs, such as data-*. Without one, it is for every caller."
        data={knownTeams}
        {...form.getInputProps('teams')}
      />
      {!isRule && (
        <WhereInput
          choice={form.values.where.choice}
          propsOf={form.getInputProps}
          error={form.errors['where']}
        />
      )}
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
        description={`It lapses at the end of this day, in UTC.${limit}`}
        {...form.getInputProps('expires_at')}
      />
    </ApiForm>
  );
}

export function RequestForm({ close }: { close: () => void }) {
  return (
    <Loaded query={useWaiverSettings()}>{(settings) => <Fields settings={settings} close={close} />}</Loaded>
  );
}
