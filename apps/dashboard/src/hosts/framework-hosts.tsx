'use client';

import { deleteFrameworkHost, listFrameworkHosts, putFrameworkHost } from '@forkless/contracts';
import { MultiSelect, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { api } from '../api/client';
import { type ItemOf, useAll } from '../api/use-all';
import { idOptions } from '../rules/id-options';
import { useControls } from '../rules/use-rules';
import { ActionButton } from '../ui/action-button';
import { ApiForm } from '../ui/api-form';
import { DataTable } from '../ui/data-table';
import { announce, ConfirmButton, DialogButton, rowButton } from '../ui/dialogs';
import { Page } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Status } from '../ui/status';
import { Hint, Mono } from '../ui/text';

type Host = ItemOf<typeof listFrameworkHosts>;

function HostForm({ host, taken = [], close }: { host?: Host; taken?: Host[]; close: () => void }) {
  const controls = useControls().data ?? [];
  const form = useForm({
    initialValues: { label: host?.label ?? '', name: host?.name ?? '', controls: host?.controls ?? [] },
  });

  async function submit(): Promise<void> {
    const { label: typed, ...body } = form.values;
    const label = typed.trim().toLowerCase();
    if (taken.some((other) => other.label === label))
      return form.setFieldError('label', 'A host has this label.');
    await api(putFrameworkHost, { params: { label }, body });
    close();
    await announce('Framework host saved');
  }

  return (
    <ApiForm form={form} label="Save" submit={submit} onCancel={close}>
      {!host && (
        <TextInput
          required
          label="Label"
          description="The first part of its hostname."
          {...form.getInputProps('label')}
        />
      )}
      <TextInput required label="Name" {...form.getInputProps('name')} />
      <MultiSelect
        {...idOptions(controls)}
        withAsterisk
        label="Controls"
        {...form.getInputProps('controls')}
      />
    </ApiForm>
  );
}

function HostActions({ host }: { host: Host }) {
  const params = { label: host.label };
  const required = host.required_by.length > 0;
  const turn = (enabled: boolean) => api(putFrameworkHost, { params, body: { enabled } });
  return (
    <>
      {!host.built_in && (
        <>
          <DialogButton {...rowButton} label="Edit" title={`Edit ${host.label}`}>
            {(close) => <HostForm host={host} close={close} />}
          </DialogButton>
          <ConfirmButton
            {...rowButton}
            label="Delete"
            title={`Delete ${host.label}?`}
            done="Framework host deleted"
            action={() => api(deleteFrameworkHost, { params, query: { force: required } })}
          >
            Downloads from {host.hostname} will be refused, for every organization.{' '}
            {required && (
              <>
                <strong>Required by the Baseline of {host.required_by.join(', ')}.</strong> What is Enforced
                keeps its controls, and each draft will name those controls in its place.
              </>
            )}
          </ConfirmButton>
        </>
      )}
      {host.enabled ? (
        <ConfirmButton
          {...rowButton}
          label="Switch off"
          title={`Switch ${host.label} off?`}
          done={`${host.label} is off`}
          action={() => turn(false)}
        >
          Downloads from {host.hostname} will be refused, for every organization.
        </ConfirmButton>
      ) : (
        <ActionButton {...rowButton} action={() => turn(true).then(() => announce(`${host.label} is on`))}>
          Switch on
        </ActionButton>
      )}
    </>
  );
}

export function FrameworkHosts() {
  const query = useAll(listFrameworkHosts, {});
  return (
    <Page
      title="Framework hosts"
      description="For this instance's operators. A change holds for every organization."
      actions={
        <DialogButton label="Define a host" title="Define a framework host">
          {(close) => <HostForm taken={query.data} close={close} />}
        </DialogButton>
      }
    >
      <Loaded query={query}>
        {(hosts) => (
          <DataTable
            label="Framework hosts"
            items={hosts}
            empty={<Empty title="No framework hosts" />}
            columns={{
              Framework: ({ name, hostname }) => (
                <>
                  {name}
                  <Hint>
                    <Mono>{hostname}</Mono>
                  </Hint>
                </>
              ),
              Controls: ({ control_count }) => control_count,
              State: ({ enabled }) => <Status value={enabled ? 'on' : 'off'} />,
              Actions: (host) => <HostActions host={host} />,
            }}
          />
        )}
      </Loaded>
    </Page>
  );
}
