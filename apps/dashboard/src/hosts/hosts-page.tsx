'use client';

import { type HostInfo, listHosts } from '@forkless/contracts';
import { useAll } from '../api/use-all';
import { useOrg } from '../session/org';
import { useViewer } from '../session/viewer';
import { ClientSetup } from '../sources/client-setup';
import { DataTable } from '../ui/data-table';
import { DialogButton, rowButton } from '../ui/dialogs';
import { Link, LinkButton } from '../ui/link';
import { Page } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Tag } from '../ui/status';
import { Mono } from '../ui/text';

function Receives({ host }: { host: HostInfo }) {
  if (host.kind === 'organization') return 'Your Baseline, and only the rules that it lets callers add';
  if (host.kind === 'registry') return 'Your Baseline, and any rule that a caller adds';
  return (
    <>
      The same, with{' '}
      <Link href={`/frameworks/${host.label}`} underline="always">
        {host.name}
      </Link>
    </>
  );
}

export function HostsPage() {
  const query = useAll(listHosts, { params: useOrg().params });
  const { me } = useViewer();
  return (
    <Page
      title="Hosts"
      description="The host in a source line decides what a download receives."
      actions={
        me?.is_operator && (
          <LinkButton variant="default" href="/operator/hosts">
            Manage framework hosts
          </LinkButton>
        )
      }
    >
      <Loaded query={query} rows={8}>
        {(hosts) => (
          <DataTable
            label="Hosts"
            items={hosts}
            empty={<Empty title="No hosts" />}
            columns={{
              Host: ({ hostname }) => <Mono>{hostname}</Mono>,
              Receives: (host) => <Receives host={host} />,
              Actions: (host) =>
                host.usable ? (
                  <DialogButton {...rowButton} large label="Set up" title={`Set up ${host.hostname}`}>
                    {() => <ClientSetup host={host} />}
                  </DialogButton>
                ) : (
                  <Tag>Closed by the Baseline</Tag>
                ),
            }}
          />
        )}
      </Loaded>
    </Page>
  );
}
