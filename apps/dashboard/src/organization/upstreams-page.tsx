'use client';

import { deleteUpstream, listUpstreams, putUpstream, type UpstreamInfo } from '@forkless/contracts';
import { Button, Checkbox, Group, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState } from 'react';
import { api } from '../api/client';
import { fetchAll } from '../api/use-all';
import { refreshQueries } from '../api/use-query';
import { useOrg } from '../session/org';
import { ApiForm } from '../ui/api-form';
import { announce, ConfirmButton, DialogButton, rowButton } from '../ui/dialogs';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Mono, Time } from '../ui/text';

function SavedWithWarning({ warning, close }: { warning: string; close: () => void }) {
  return (
    <Stack>
      <Notice tone="warn" title="It is saved, but did not work when it was tried">
        {warning}
      </Notice>
      <Group justify="flex-end">
        <Button autoFocus onClick={close}>
          Done
        </Button>
      </Group>
    </Stack>
  );
}

function UpstreamForm({ saved, close }: { saved?: UpstreamInfo; close: () => void }) {
  const { params } = useOrg();
  const form = useForm({
    initialValues: {
      namespace: saved?.namespace ?? '',
      url: saved?.url ?? '',
      credential: '',
      clear: false,
      try_module: '',
    },
  });
  const [warning, setWarning] = useState<string>();

  async function submit(): Promise<void> {
    const { url, credential, clear, try_module } = form.values;
    const namespace = form.values.namespace.trim().toLowerCase();
    if (
      !saved &&
      (await fetchAll(listUpstreams, { params })).some((other) => other.namespace === namespace)
    ) {
      return form.setFieldError('namespace', 'This namespace has an upstream. Edit that one.');
    }
    const { trial } = await api(putUpstream, {
      params: { ...params, namespace },
      body: { url, credential: clear ? null : credential || undefined, try_module },
    });
    if (!trial.ok) {
      setWarning(trial.message);
      return refreshQueries();
    }
    close();
    await announce(`Upstream saved. ${trial.message}`);
  }

  if (warning) return <SavedWithWarning warning={warning} close={close} />;

  return (
    <ApiForm form={form} label="Save" submit={submit} onCancel={close}>
      {!saved && (
        <TextInput
          required
          label="Namespace"
          description="The first part of its modules' addresses."
          data-autofocus
          {...form.getInputProps('namespace')}
        />
      )}
      <TextInput
        required
        label="URL"
        description="A module registry's URL, or a template such as git+https://git.example.com/{namespace}/terraform-{provider}-{name}"
        {...form.getInputProps('url')}
      />
      <TextInput
        type="password"
        autoComplete="new-password"
        label="Credential"
        description={
          saved?.has_credential
            ? 'Leave it empty to keep the stored one.'
            : 'Optional. It is stored encrypted, and never shown again.'
        }
        disabled={form.values.clear}
        {...form.getInputProps('credential')}
      />
      {saved?.has_credential && (
        <Checkbox
          label="Remove the stored credential"
          {...form.getInputProps('clear', { type: 'checkbox' })}
        />
      )}
      <TextInput
        label="A module to try"
        description="Optional: the name and provider of one that it has. Only this can prove a git template."
        placeholder="vpc/aws"
        {...form.getInputProps('try_module')}
      />
      {saved && (
        <Text size="sm">
          An edit keeps the pins: a version that was fetched once is served as it was then, whatever the new
          URL holds. To fetch every version again, remove the upstream and add it anew.
        </Text>
      )}
    </ApiForm>
  );
}

function UpstreamActions({ upstream }: { upstream: UpstreamInfo }) {
  const { params } = useOrg();
  const { namespace } = upstream;
  return (
    <>
      <DialogButton {...rowButton} label="Edit" title={`Upstream of ${namespace}`}>
        {(close) => <UpstreamForm saved={upstream} close={close} />}
      </DialogButton>
      <ConfirmButton
        {...rowButton}
        label="Remove"
        title={`Remove the upstream of ${namespace}?`}
        done="Upstream removed"
        action={() => api(deleteUpstream, { params: { ...params, namespace } })}
      >
        Modules of this namespace will come from the server&apos;s default upstream, where someone else may
        own the name. Its pinned versions are deleted.
      </ConfirmButton>
    </>
  );
}

export function UpstreamsPage() {
  const { params, can } = useOrg();
  return (
    <Page
      title="Upstreams"
      description="Map a namespace to your own registry or git server. Its modules get your rules, and no other organization sees them."
      actions={
        can('org:admin') && (
          <DialogButton label="Add an upstream" title="Add an upstream">
            {(close) => <UpstreamForm close={close} />}
          </DialogButton>
        )
      }
    >
      <PagedTable
        label="Upstreams"
        route={listUpstreams}
        input={{ params }}
        empty={
          <Empty title="No private upstreams">
            Every module comes from the server&apos;s default upstream.
          </Empty>
        }
        columns={{
          Namespace: ({ namespace }) => <Mono whole>{namespace}</Mono>,
          URL: ({ url }) => <Mono>{url}</Mono>,
          Credential: ({ has_credential }) => (has_credential ? 'Stored' : 'None'),
          Changed: ({ updated_at }) => <Time value={updated_at} />,
          Actions: can('org:admin') && ((upstream) => <UpstreamActions upstream={upstream} />),
        }}
      />
    </Page>
  );
}
