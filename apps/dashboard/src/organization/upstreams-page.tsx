'use client';

import { deleteUpstream, listUpstreams, putUpstream, type UpstreamInfo } from '@forkless/contracts';
import { Checkbox, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { api } from '../api/client';
import { fetchAll } from '../api/use-all';
import { useOrg } from '../session/org';
import { ApiForm } from '../ui/api-form';
import { announce, ConfirmButton, DialogButton, rowButton } from '../ui/dialogs';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Mono, Time } from '../ui/text';

function UpstreamForm({ saved, close }: { saved?: UpstreamInfo; close: () => void }) {
  const { params } = useOrg();
  const form = useForm({
    initialValues: { namespace: saved?.namespace ?? '', url: saved?.url ?? '', credential: '', clear: false },
  });

  async function submit(): Promise<void> {
    const { url, credential, clear } = form.values;
    const namespace = form.values.namespace.trim().toLowerCase();
    if (
      !saved &&
      (await fetchAll(listUpstreams, { params })).some((other) => other.namespace === namespace)
    ) {
      return form.setFieldError('namespace', 'This namespace has an upstream. Edit that one.');
    }
    await api(putUpstream, {
      params: { ...params, namespace },
      body: { url, credential: clear ? null : credential || undefined },
    });
    close();
    await announce('Upstream saved');
  }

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
        own the name.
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
          Namespace: ({ namespace }) => <Mono>{namespace}</Mono>,
          URL: ({ url }) => <Mono>{url}</Mono>,
          Credential: ({ has_credential }) => (has_credential ? 'Stored' : 'None'),
          Changed: ({ updated_at }) => <Time value={updated_at} />,
          Actions: can('org:admin') && ((upstream) => <UpstreamActions upstream={upstream} />),
        }}
      />
    </Page>
  );
}
