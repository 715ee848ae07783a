'use client';

import { createOrg } from '@forkless/contracts';
import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { api } from '../api/client';
import { reloadAt } from '../session/sessions';
import { useViewer } from '../session/viewer';
import { ApiForm } from '../ui/api-form';
import { Link } from '../ui/link';
import { AuthCard } from './auth-card';

const slugOf = (name: string) =>
  name
    .toLowerCase()
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .match(/[a-z0-9]+/g)
    ?.join('-') ?? '';

export function NewOrganization() {
  const { domain } = useViewer().instance;
  const form = useForm({
    initialValues: { name: '', slug: '' },
    onValuesChange({ name, slug }, previous) {
      if (name !== previous.name && slug === slugOf(previous.name)) form.setFieldValue('slug', slugOf(name));
    },
  });

  async function submit(): Promise<void> {
    const { slug } = await api(createOrg, { body: form.values });
    await reloadAt(`/orgs/${slug}/start`);
  }

  return (
    <AuthCard
      title="Create an organization"
      description="It holds a Baseline, tokens and their history. To join an existing one, ask its admin for an invitation."
      footer={<Link href="/account">Your account</Link>}
    >
      <ApiForm wide form={form} label="Create organization" submit={submit}>
        <TextInput required withAsterisk={false} label="Name" {...form.getInputProps('name')} />
        <TextInput
          required
          withAsterisk={false}
          label="Slug"
          description={`Its host will be ${form.values.slug || 'slug'}.${domain}. This cannot be changed.`}
          {...form.getInputProps('slug')}
        />
      </ApiForm>
    </AuthCard>
  );
}
