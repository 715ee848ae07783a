'use client';

import { listModulesInUse, type ModuleInUse } from '@forkless/contracts';
import { NativeSelect } from '@mantine/core';
import { useParams } from 'next/navigation';
import type { ComponentProps } from 'react';
import { useQuery } from '../api/use-query';
import { PreviewChanges, Previewed } from '../preview/preview-view';
import { usePreview } from '../preview/use-preview';
import { useOrg } from '../session/org';
import { SourceForms } from '../sources/source-forms';
import { DataTable } from '../ui/data-table';
import { formatNumber } from '../ui/format';
import { LinkButton } from '../ui/link';
import { Page } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Tabbed } from '../ui/tabbed';
import { Time } from '../ui/text';
import { useUrlState } from '../ui/use-url-state';
import { ModuleInterface } from './module-interface';
import { StaleConsumers } from './stale-consumers';

function Usage({ use }: { use: ModuleInUse }) {
  return (
    <>
      <DataTable
        label="Versions in use"
        items={use.versions}
        empty={null}
        columns={{
          Version: ({ version }) => version,
          Downloads: ({ downloads }) => formatNumber(downloads),
          Tokens: ({ tokens }) => formatNumber(tokens),
          'Last download': ({ last_download_at }) => <Time value={last_download_at} />,
        }}
      />
      <StaleConsumers module={use.module} />
    </>
  );
}

function Release({
  use,
  params,
}: {
  use: ModuleInUse;
  params: ComponentProps<typeof ModuleInterface>['params'];
}) {
  const { org, version } = params;
  const query = usePreview({ org, request: { module: use.module, version, baseline: 'enforced' } });
  const result = query.data?.result;
  return (
    <>
      <Previewed query={query}>{(preview) => <SourceForms preview={preview} />}</Previewed>
      <Tabbed
        tabs={{
          'In use': <Usage use={use} />,
          Changes: result ? <PreviewChanges result={result} /> : <Empty title="No diff to show" />,
          Inputs: <ModuleInterface params={params} part="inputs" />,
          Outputs: <ModuleInterface params={params} part="outputs" />,
        }}
      />
    </>
  );
}

export function ModulePage() {
  const { slug, href } = useOrg();
  const address = useParams<{ org: string; ns: string; name: string; provider: string }>();
  const module = `${address.ns}/${address.name}/${address.provider}`;
  const query = useQuery(listModulesInUse, { params: { org: slug }, query: { module } });
  const versions = query.data?.items[0]?.versions.map(({ version }) => version) ?? [];
  const [state, update] = useUrlState('version');
  const version = versions.includes(state.version) ? state.version : (versions[0] ?? '');
  const params = { ...address, version };

  return (
    <Page
      back={{ href: href('/modules'), label: 'Modules' }}
      title={module}
      actions={
        <>
          {version && (
            <NativeSelect
              aria-label="Version"
              data={versions}
              value={version}
              onChange={(event) => update({ version: event.currentTarget.value })}
            />
          )}
          <LinkButton variant="default" href={href(`/builds?module=${module}`)}>
            Builds
          </LinkButton>
          <LinkButton
            variant="default"
            href={href(`/playground?${new URLSearchParams({ module, version })}`)}
          >
            Playground
          </LinkButton>
        </>
      }
    >
      <Loaded query={query}>
        {({ items: [use] }) =>
          use ? (
            <Release use={use} params={params} />
          ) : (
            <Empty title="Your organization has not downloaded this module" />
          )
        }
      </Loaded>
    </Page>
  );
}
