import { listStaleConsumers } from '@forkless/contracts';
import { ModuleCell, snapshotName } from '../activity/module-cell';
import { useOrg } from '../session/org';
import { Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Time } from '../ui/text';

export function StaleConsumers({ module }: { module?: string }) {
  const { params, href } = useOrg();
  return (
    <Section
      title="Consumers on an older Baseline"
      description="An installed module stays as it was until terraform get -update."
    >
      <PagedTable
        label="Consumers on an older Baseline"
        route={listStaleConsumers}
        input={{ params, query: { module } }}
        pageSize={5}
        empty={<Empty title="Nobody is behind" />}
        columns={{
          Token: ({ token }) => (
            <ModuleCell
              module={token.name}
              details={[token.maker]}
              href={href(`/downloads?token_id=${token.id}`)}
            />
          ),
          Module: (use) => <ModuleCell module={use.module} details={[use.version]} />,
          'Its Baseline': ({ snapshot_number }) => snapshotName(snapshot_number),
          'Last download': ({ last_download_at }) => <Time value={last_download_at} />,
        }}
      />
    </Section>
  );
}
