import { listNestedPins, repinNestedModules } from '@forkless/contracts';
import { Text } from '@mantine/core';
import { api } from '../api/client';
import { useOrg } from '../session/org';
import { ApiForm } from '../ui/api-form';
import { announce, DialogButton } from '../ui/dialogs';
import { plural } from '../ui/format';
import { Link } from '../ui/link';
import { Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Mono, Time } from '../ui/text';

function RepinForm({ close }: { close: () => void }) {
  const { params } = useOrg();

  async function submit(): Promise<void> {
    const { moved } = await api(repinNestedModules, { params, body: {} });
    close();
    await announce(`${plural(moved.length, 'pin')} moved`);
  }

  return (
    <ApiForm label="Re-pin" submit={submit} onCancel={close}>
      <Text size="sm">Each range moves to the newest version that fits it, from the next download on.</Text>
    </ApiForm>
  );
}

export function NestedPins() {
  const { params, can, href } = useOrg();
  return (
    <Section
      title="Nested modules"
      description="Where a module calls another by a version range, the range is pinned when it is first built."
      actions={
        can('policy:write') && (
          <DialogButton variant="default" label="Re-pin" title="Re-pin nested modules?">
            {(close) => <RepinForm close={close} />}
          </DialogButton>
        )
      }
    >
      <PagedTable
        label="Pins"
        route={listNestedPins}
        input={{ params }}
        empty={<Empty title="No range is pinned" />}
        columns={{
          Module: ({ module }) => <Link href={href(`/modules/${module}`)}>{module}</Link>,
          Range: ({ constraint }) => <Mono>{constraint || 'any'}</Mono>,
          Version: ({ version }) => version,
          Pinned: ({ pinned_at }) => <Time value={pinned_at} />,
        }}
      />
    </Section>
  );
}
