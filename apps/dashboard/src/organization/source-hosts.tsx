import { deleteSourceHost, listSourceHosts, putSourceHost, type SourceHostInfo } from '@forkless/contracts';
import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { api } from '../api/client';
import { useOrg } from '../session/org';
import { ApiForm } from '../ui/api-form';
import { announce, ConfirmButton, DialogButton, rowButton } from '../ui/dialogs';
import { Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Mono, Time } from '../ui/text';
import { CredentialFields } from './credential-fields';

function SourceHostForm({ saved, close }: { saved?: SourceHostInfo; close: () => void }) {
  const { params } = useOrg();
  const form = useForm({ initialValues: { host: saved?.host ?? '', credential: '', clear: false } });

  async function submit(): Promise<void> {
    const { credential, clear } = form.values;
    const host = form.values.host.trim();
    // It goes into the request's path, which is logged, so a pasted URL with a password must not.
    if (!/^[\w[][\w.:[\]-]*$/.test(host))
      return form.setFieldError('host', 'Give only the host, such as git.example.com.');
    await api(putSourceHost, {
      params: { ...params, host },
      body: { credential: clear ? null : credential || undefined },
    });
    close();
    await announce('Source host saved');
  }

  return (
    <ApiForm form={form} label="Save" submit={submit} onCancel={close}>
      {!saved && (
        <TextInput
          required
          label="Host"
          description="With its port, unless that is 443. An ssh source on it is fetched over https."
          placeholder="git.example.com"
          data-autofocus
          {...form.getInputProps('host')}
        />
      )}
      <CredentialFields
        form={form}
        isStored={saved?.has_credential ?? false}
        description="Optional: a token or user:password. Any module that you download can call what it may read, so keep it narrow."
      />
    </ApiForm>
  );
}

function SourceHostActions({ saved }: { saved: SourceHostInfo }) {
  const { params } = useOrg();
  const { host } = saved;
  return (
    <>
      <DialogButton {...rowButton} label="Edit" title={`Source host ${host}`}>
        {(close) => <SourceHostForm saved={saved} close={close} />}
      </DialogButton>
      <ConfirmButton
        {...rowButton}
        label="Remove"
        title={`Remove the source host ${host}?`}
        done="Source host removed"
        action={() => api(deleteSourceHost, { params: { ...params, host } })}
      >
        Nested calls to it will stay unpatched, and each client will fetch them itself. Its pins are deleted.
      </ConfirmButton>
    </>
  );
}

export function SourceHosts() {
  const { params, can } = useOrg();
  return (
    <Section
      title="Source hosts"
      description="Where a module calls another by a git or archive URL on one of these hosts, that one is fetched and patched too."
      actions={
        can('org:admin') && (
          <DialogButton variant="default" label="Allow a host" title="Allow a source host">
            {(close) => <SourceHostForm close={close} />}
          </DialogButton>
        )
      }
    >
      <PagedTable
        label="Source hosts"
        route={listSourceHosts}
        input={{ params }}
        empty={
          <Empty title="No host is allowed">Only calls to an upstream&apos;s releases are patched.</Empty>
        }
        columns={{
          Host: ({ host }) => <Mono>{host}</Mono>,
          Credential: ({ has_credential }) => (has_credential ? 'Stored' : 'None'),
          Changed: ({ updated_at }) => <Time value={updated_at} />,
          Actions: can('org:admin') && ((saved) => <SourceHostActions saved={saved} />),
        }}
      />
    </Section>
  );
}
