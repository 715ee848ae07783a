'use client';

import { type BuildDetail, getBuild, retryBuild } from '@forkless/contracts';
import { MANIFEST_FILE } from '@forkless/model';
import { useParams, useRouter } from 'next/navigation';
import { DownloadTable } from '../activity/download-table';
import { snapshotName } from '../activity/module-cell';
import { api } from '../api/client';
import { pollWhile, useQuery } from '../api/use-query';
import { CodeBlock } from '../code/code-block';
import { useOrg } from '../session/org';
import { ActionButton } from '../ui/action-button';
import { formatDuration, humanize } from '../ui/format';
import { Link } from '../ui/link';
import { Notice } from '../ui/notice';
import { Facts, Page } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Status } from '../ui/status';
import { Tabbed } from '../ui/tabbed';
import { Mono, Time } from '../ui/text';
import { BuildChanges } from './build-report';

const isPending = (build: BuildDetail) => build.status === 'queued' || build.status === 'running';

function Retry({ id }: { id: string }) {
  const { params, href } = useOrg();
  const router = useRouter();
  const retry = async () =>
    router.push(href(`/builds/${(await api(retryBuild, { params: { ...params, id } })).id}`));
  return (
    <ActionButton variant="filled" action={retry}>
      Retry
    </ActionButton>
  );
}

function RetryAdvice({ build: { module, version, pinned_at, retried_as } }: { build: BuildDetail }) {
  const { href } = useOrg();
  return (
    <>
      {retried_as && (
        <Notice tone="info">
          It was retried. <Link href={href(`/builds/${retried_as}`)}>See the newest attempt</Link>
        </Notice>
      )}
      {pinned_at && (
        <Notice tone="info" title={`${module} ${version} is pinned`}>
          A retry builds the files that were first fetched (<Time value={pinned_at} />) under today&apos;s
          Baseline. It does not fetch them again, so a fix in the module needs a new version.
        </Notice>
      )}
    </>
  );
}

function Build({ build }: { build: BuildDetail }) {
  const { report } = build;
  const absent = <Empty title={isPending(build) ? `${humanize(build.stage)}…` : 'This build made none'} />;
  return (
    <>
      <Facts
        facts={{
          Outcome: <Status value={build.status} />,
          Baseline: snapshotName(build.snapshot_number),
          'Made for': humanize(build.purpose),
          Started: <Time value={build.created_at} />,
          Took: build.duration_ms === null ? null : formatDuration(build.duration_ms),
          Archive: build.archive_sha256 && (
            <span title={`SHA-256 ${build.archive_sha256}`}>
              <Mono>{build.archive_sha256.slice(0, 12)}</Mono>
            </span>
          ),
        }}
      />
      {build.error && (
        <Notice tone="bad" title="Nothing was served">
          {build.error.message}
        </Notice>
      )}
      {build.error && <RetryAdvice build={build} />}
      <Tabbed
        tabs={{
          Changes: report ? <BuildChanges report={report} /> : absent,
          Manifest: report?.manifest ? (
            <CodeBlock
              title={MANIFEST_FILE}
              language="json"
              code={JSON.stringify(report.manifest, null, 2)}
            />
          ) : (
            absent
          ),
          Downloads: (
            <DownloadTable
              query={{ build_id: build.id }}
              empty={<Empty title="Nobody has downloaded this build" />}
            />
          ),
        }}
      />
    </>
  );
}

export function BuildPage() {
  const { href, can } = useOrg();
  const query = useQuery(
    getBuild,
    { params: useParams<{ org: string; id: string }>() },
    { ...pollWhile(isPending, 1000), revalidateOnFocus: false },
  );
  const { data } = query;
  return (
    <Page
      back={{ href: href('/builds'), label: 'Builds' }}
      title={data?.module ?? 'Build'}
      description={data && `Version ${data.version} on ${data.host}`}
      actions={data?.status === 'failed' && can('policy:write') && <Retry id={data.id} />}
    >
      <Loaded query={query} rows={6}>
        {(build) => <Build build={build} />}
      </Loaded>
    </Page>
  );
}
