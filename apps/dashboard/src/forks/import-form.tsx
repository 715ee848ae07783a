import { startForkImport } from '@forkless/contracts';
import { Checkbox, SimpleGrid, TagsInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useOrg } from '../session/org';
import { ApiForm } from '../ui/api-form';

const CODE = { spellCheck: false, autoCapitalize: 'none' };

const given = (text: string) => text.trim() || undefined;

interface ImportFormProps {
  isRunning: boolean;
  /** With null when a new one is asked for, and with its id once it has begun. */
  onImport: (id: string | null) => void;
  /** How the last import went. */
  children: ReactNode;
}

export function ImportForm({ isRunning, onImport, children }: ImportFormProps) {
  const { params } = useOrg();
  const form = useForm({
    initialValues: {
      url: '',
      ref: '',
      token: '',
      module: '',
      version: '',
      rule_id: '',
      all_files: false,
      leave_out: [] as string[],
    },
  });

  async function submit(): Promise<void> {
    const { ref, token, version, rule_id, ...rest } = form.values;
    const body = {
      ...rest,
      ref: given(ref),
      token: given(token),
      version: given(version),
      rule_id: given(rule_id),
    };
    onImport(null);
    onImport((await api(startForkImport, { params, body })).id);
  }

  return (
    <ApiForm form={form} label="Import" submit={submit} disabled={isRunning}>
      <TextInput
        required
        label="Git URL"
        description="As git clone or a module's source takes it. For a module in a folder, add //folder."
        placeholder="https://git.example.com/acme/our-eks.git"
        {...CODE}
        {...form.getInputProps('url')}
      />
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <TextInput
          label="Branch, tag or commit"
          description="Without one, the default branch."
          {...CODE}
          {...form.getInputProps('ref')}
        />
        <TextInput
          type="password"
          autoComplete="new-password"
          label="Token"
          description="For a private repository. It is not kept."
          {...form.getInputProps('token')}
        />
        <TextInput
          required
          label="Upstream module"
          description="What it is a fork of."
          placeholder="terraform-aws-modules/eks/aws"
          {...CODE}
          {...form.getInputProps('module')}
        />
        <TextInput
          label="Upstream version"
          description="Without one, the nearest release is found."
          {...CODE}
          {...form.getInputProps('version')}
        />
        <TextInput
          label="Rule id"
          description="Without one, our_ and the module's name."
          {...CODE}
          {...form.getInputProps('rule_id')}
        />
        <TagsInput
          label="Files to leave out"
          description="Globs, such as scripts/*. Enter adds one."
          {...form.getInputProps('leave_out')}
        />
      </SimpleGrid>
      <Checkbox
        label="Take in changes to documentation, examples, tests and tooling too"
        {...form.getInputProps('all_files', { type: 'checkbox' })}
      />
      {children}
    </ApiForm>
  );
}
