import { listSourcePins, repinSources, type ResponseOf } from '@forkless/contracts';
import { Text } from '@mantine/core';
import { useState } from 'react';
import { api } from '../api/client';
import { useOrg } from '../session/org';
import { ApiForm } from '../ui/api-form';
import { announce, DialogButton, rowButton } from '../ui/dialogs';
import { plural } from '../ui/format';
import { Notice } from '../ui/notice';
import { Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Mono, Time } from '../ui/text';

type Failures = ResponseOf<typeof repinSources>['failed'];

interface RepinFormProps {
  source?: string;
  onFailures: (failures: Failures) => void;
  close: () => void;
}

function RepinForm({ source, onFailures, close }: RepinFormProps) {
  const { params } = useOrg();

  async function submit(): Promise<void> {
    const { moved, failed } = await api(repinSources, { params, body: { source } });
    close();
    onFailures(failed);
    await announce(`${plural(moved.length, 'pin')} moved`);
  }

  return (
    <ApiForm label="Re-pin" submit={submit} onCancel={close}>
      <Text size="sm">
        Each branch, tag and archive of {source ? <Mono>{source}</Mono> : 'every source'} moves to what it
        leads to now, from the next download on.
      </Text>
    </ApiForm>
  );
}

export function SourcePins() {
  const { params, can } = useOrg();
  const [failures, setFailures] = useState<Failures>([]);
  return (
    <Section
      title="Pinned sources"
      description="A ref or an archive's URL is pinned when it is first fetched, so a moved branch changes nothing."
      actions={
        can('policy:write') && (
          <DialogButton variant="default" label="Re-pin all" title="Re-pin every source?">
            {(close) => <RepinForm onFailures={setFailures} close={close} />}
          </DialogButton>
        )
      }
    >
      {failures.map(({ source, ref, reason }, index) => (
        <Notice key={index} tone="warn" title={`${source}${ref ? ` at ${ref}` : ''} stays as it was`}>
          {reason}
        </Notice>
      ))}
      <PagedTable
        label="Pinned sources"
        route={listSourcePins}
        input={{ params }}
        empty={<Empty title="No source is pinned" />}
        columns={{
          Source: ({ source }) => <Mono>{source}</Mono>,
          Ref: ({ ref }) => ref && <Mono>{ref}</Mono>,
          'Commit or digest': ({ revision }) => <Mono>{revision.replace('sha256:', '').slice(0, 12)}</Mono>,
          Pinned: ({ pinned_at }) => <Time value={pinned_at} />,
          Actions:
            can('policy:write') &&
            (({ source }) => (
              <DialogButton {...rowButton} label="Re-pin" title="Re-pin this source?">
                {(close) => <RepinForm source={source} onFailures={setFailures} close={close} />}
              </DialogButton>
            )),
        }}
      />
    </Section>
  );
}
