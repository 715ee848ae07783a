import { listModulesInUse } from '@forkless/contracts';
import { useOrg } from '../session/org';
import { formatNumber } from '../ui/format';
import { Link } from '../ui/link';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Time } from '../ui/text';

export function ModuleTable({ search, pageSize }: { search?: string; pageSize?: number }) {
  const { params, href } = useOrg();
  return (
    <PagedTable
      label="Modules"
      route={listModulesInUse}
      input={{ params, query: { search } }}
      pageSize={pageSize}
      empty={
        search ? (
          <Empty title="No module matches" />
        ) : (
          <Empty title="No modules yet">A module shows here after its first download.</Empty>
        )
      }
      columns={{
        Module: ({ module }) => <Link href={href(`/modules/${module}`)}>{module}</Link>,
        Versions: ({ versions }) => versions.map(({ version }) => version).join(', '),
        Downloads: ({ downloads }) => formatNumber(downloads),
        'Last download': ({ last_download_at }) => <Time value={last_download_at} />,
      }}
    />
  );
}
