'use client';

import {
  deleteUpstream,
  listUpstreams,
  putUpstream,
  type ResponseOf,
  type UpstreamInfo,
} from '@forkless/contracts';
import { TEMPLATE_EXAMPLE } from '@forkless/module-source';
import { Text, TextInput } from '@mantine/core';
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
import { Hint, Mono, Time } from '../ui/text';
import { CredentialFields } from './credential-fields';
import { SourceHosts } from './source-hosts';
import { SourcePins } from './source-pins';

type Saved = ResponseOf<typeof putUpstream>;

interface UpstreamFormProps {
  saved?: UpstreamInfo;
  onSaved: (upstream: Saved) => void;
  close: () => void;
}

function UpstreamForm({ saved, onSaved, close }: UpstreamFormProps) {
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

  async function submit(): Promise<void> {
    const { url, credential, clear, try_module } = form.values;
    const namespace = form.values.namespace.trim().toLowerCase();
    if (
      !saved &&
      (await fetchAll(listUpstreams, { params })).some((other) => other.namespace === namespace)
    ) {
      return form.setFieldError('namespace', 'This namespace has an upstream. Edit that one.');
    }
    const upstream = await api(putUpstream, {
      params: { ...params, namespace },
      body: { url, credential: clear ? null : credential || undefined, try_module },
    });
    close();
    onSaved(upstream);
    await (upstream.trial.ok ? announce(`Upstream saved. ${upstream.trial.message}`) : refreshQueries());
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
      <Hint>
        For a monorepo, add the module&apos;s folder after two slashes, and its tags after ?ref=, as in{' '}
        <Mono>{TEMPLATE_EXAMPLE}</Mono>. Without a ref, the tags are the repository&apos;s own, such as
        v1.2.3.
      </Hint>
      <CredentialFields
        form={form}
        isStored={saved?.has_credential ?? false}
        description="Optional. It is stored encrypted, and never shown again."
      />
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

function UpstreamActions({
  upstream,
  onSaved,
}: {
  upstream: UpstreamInfo;
  onSaved: (upstream?: Saved) => void;
}) {
  const { params } = useOrg();
  const { namespace } = upstream;
  return (
    <>
      <DialogButton {...rowButton} label="Edit" title={`Upstream of ${namespace}`}>
        {(close) => <UpstreamForm saved={upstream} onSaved={onSaved} close={close} />}
      </DialogButton>
      <ConfirmButton
        {...rowButton}
        label="Remove"
        title={`Remove the upstream of ${namespace}?`}
        done="Upstream removed"
        action={() => api(deleteUpstream, { params: { ...params, namespace } }).then(() => onSaved())}
      >
        Modules of this namespace will come from the server&apos;s default upstream, where someone else may
        own the name. Its pinned versions are deleted.
      </ConfirmButton>
    </>
  );
}

export function UpstreamsPage() {
  const { params, can } = useOrg();
  const [last, setLast] = useState<Saved>();
  return (
    <Page
      title="Upstreams"
      description="Map a namespace to your own registry or git server. Its modules get your rules, and no other organization sees them."
      actions={
        can('org:admin') && (
          <DialogButton label="Add an upstream" title="Add an upstream">
            {(close) => <UpstreamForm onSaved={setLast} close={close} />}
          </DialogButton>
        )
      }
    >
      {last && !last.trial.ok && (
        <Notice
          tone="warn"
          title={`The upstream of ${last.namespace} is saved, but did not work when it was tried`}
        >
          {last.trial.message}
        </Notice>
      )}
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
          Actions:
            can('org:admin') && ((upstream) => <UpstreamActions upstream={upstream} onSaved={setLast} />),
        }}
      />
      <SourceHosts />
      <SourcePins />
    </Page>
  );
}
