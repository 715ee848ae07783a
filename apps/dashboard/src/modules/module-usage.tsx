import type { ModuleInUse } from '@forkless/contracts';
import { DataTable } from '../ui/data-table';
import { formatNumber } from '../ui/format';
import { Section } from '../ui/page';
import { Empty } from '../ui/states';
import { Time } from '../ui/text';
import { StaleConsumers } from './stale-consumers';
import { type VersionParams, VersionUsers } from './version-users';

export function ModuleUsage({ use, params }: { use: ModuleInUse | undefined; params: VersionParams }) {
  return (
    <>
      <DataTable
        label="Versions in use"
        items={use?.versions ?? []}
        empty={<Empty title="Your organization has not downloaded this module by itself" />}
        columns={{
          Version: ({ version }) => version,
          Downloads: ({ downloads }) => formatNumber(downloads),
          Tokens: ({ tokens }) => formatNumber(tokens),
          'Last download': ({ last_download_at }) => <Time value={last_download_at} />,
        }}
      />
      <Section
        title={`Who uses ${params.version}`}
        description="Each token that was served it, alone or inside another module."
      >
        <VersionUsers params={params} />
      </Section>
      {use && <StaleConsumers module={use.module} />}
    </>
  );
}
