import { createToken, type TokenView } from '@forkless/contracts';
import { type Permission, permissionDescriptions } from '@forkless/model';
import { Checkbox, NativeSelect, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { api } from '../api/client';
import { useOrg } from '../session/org';
import { TeamsSelect } from '../teams/teams-select';
import { daysFromNow } from '../ui/format';
import { SecretForm } from '../ui/secret-form';

const KINDS = [
  { value: 'personal', label: 'Personal: ends when you leave' },
  { value: 'service', label: 'Service: for CI, and outlasts you' },
];
const LIFETIMES = [
  ...['7', '30', '90', '365'].map((days) => ({ value: days, label: `In ${days} days` })),
  { value: '', label: 'Never' },
];

interface TokenFormProps {
  close: () => void;
  /** What the form starts with. */
  kind?: TokenView['kind'];
  scopes?: Permission[];
}

export function TokenForm({ close, kind = 'personal', scopes = ['download'] }: TokenFormProps) {
  const { params, permissions, can } = useOrg();
  const form = useForm({
    initialValues: {
      name: '',
      kind,
      teams: [] as string[],
      days: '90',
      scopes,
    },
  });

  async function create(): Promise<string> {
    const { days, ...body } = form.values;
    const teams = body.kind === 'service' ? body.teams : undefined;
    const expires_at = days ? daysFromNow(Number(days)) : null;
    return (await api(createToken, { params, body: { ...body, teams, expires_at } })).token;
  }

  return (
    <SecretForm
      form={form}
      label="Create token"
      title="Token"
      advice="Forkless keeps only its hash."
      create={create}
      close={close}
    >
      <TextInput
        required
        label="Name"
        placeholder="Where it will be used"
        data-autofocus
        {...form.getInputProps('name')}
      />
      {can('org:admin') && <NativeSelect label="Kind" data={KINDS} {...form.getInputProps('kind')} />}
      {form.values.kind === 'service' && <TeamsSelect {...form.getInputProps('teams')} />}
      <NativeSelect label="Expires" data={LIFETIMES} {...form.getInputProps('days')} />
      <Checkbox.Group label="Scopes" {...form.getInputProps('scopes')}>
        <Stack gap={8} my={4}>
          {permissions.map((scope) => (
            <Checkbox key={scope} value={scope} label={permissionDescriptions[scope]} />
          ))}
        </Stack>
      </Checkbox.Group>
    </SecretForm>
  );
}
