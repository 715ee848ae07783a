import { listDownloads } from '@forkless/contracts';
import { Group, Loader } from '@mantine/core';
import { useQuery } from '../api/use-query';
import { useOrg } from '../session/org';
import { LinkButton } from '../ui/link';
import { Notice } from '../ui/notice';
import { Panel } from '../ui/page';
import { Loaded } from '../ui/states';
import { Time } from '../ui/text';

/** Watches for the newest download: of the token that was just made, or else of any personal token of the viewer's. */
export function FirstDownload({ tokenId }: { tokenId?: string }) {
  const { params, href } = useOrg();
  const query = useQuery(
    listDownloads,
    { params, query: { mine: true, token_id: tokenId, limit: 1 } },
    { refreshInterval: 2000 },
  );
  return (
    <Loaded query={query} rows={1}>
      {({ items: [download] }) => (
        <div role="status">
          {(!download || download.outcome === 'incomplete') && (
            <Panel>
              <Group gap="xs" fz="sm" wrap="nowrap">
                <Loader size={14} /> Waiting for the first download…
              </Group>
            </Panel>
          )}
          {download?.outcome === 'refused' && (
            <Notice tone="warn" title={`${download.module} was refused`}>
              To {download.token?.name}, <Time value={download.created_at} />. {download.reason}{' '}
            </Notice>
          )}
          {download?.outcome === 'served' && (
            <Notice
              tone="good"
              title={`${download.module} ${download.version} was served`}
              action={
                download.build_id && (
                  <LinkButton size="xs" variant="default" href={href(`/builds/${download.build_id}`)}>
                    See its build
                  </LinkButton>
                )
              }
            >
              To {download.token?.name}, <Time value={download.created_at} />.
            </Notice>
          )}
        </div>
      )}
    </Loaded>
  );
}
