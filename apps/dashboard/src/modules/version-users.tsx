import { listVersionUsers, type ParamsOf } from '@forkless/contracts';
import { ModuleCell } from '../activity/module-cell';
import { useOrg } from '../session/org';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Time } from '../ui/text';

export type VersionParams = ParamsOf<typeof listVersionUsers>;

export function VersionUsers({ params }: { params: VersionParams }) {
  const { href } = useOrg();
  return (
    <PagedTable
      label={`Users of ${params.version}`}
      route={listVersionUsers}
      input={{ params }}
      pageSize={5}
      empty={<Empty title={`No download of ${params.version} is on record`} />}
      columns={{
        Token: ({ token, token_in_force }) => (
          <ModuleCell
            module={token.name}
            details={[token.maker, token_in_force ? null : 'no longer valid']}
            href={href(`/downloads?token_id=${token.id}`)}
          />
        ),
        'Got it': ({ through, moved_to }) => (
          <ModuleCell
            module={through ? `Inside ${through.module} ${through.version}` : 'Directly'}
            details={[moved_to && `Has since fetched ${moved_to}`]}
          />
        ),
        'Last download': ({ last_download_at }) => <Time value={last_download_at} />,
      }}
    />
  );
}
