'use client';

import { getModule, listModulesInUse, type ModuleInUse, type ModuleView } from '@forkless/contracts';
import { NativeSelect } from '@mantine/core';
import { useParams } from 'next/navigation';
import { useQuery } from '../api/use-query';
import { PreviewChanges, Previewed } from '../preview/preview-view';
import { usePreview } from '../preview/use-preview';
import { useOrg } from '../session/org';
import { SourceForms } from '../sources/source-forms';
import { LinkButton } from '../ui/link';
import { Page } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Tabbed } from '../ui/tabbed';
import { useUrlState } from '../ui/use-url-state';
import { ModuleInterface } from './module-interface';
import { ModuleOrigin } from './module-origin';
import { ModuleReadme } from './module-readme';
import { ModuleUsage } from './module-usage';
import { VersionTable } from './version-table';
import type { VersionParams } from './version-users';

/** An upstream may list tens of thousands. */
const MOST_CHOICES = 500;

function Release({
  view,
  use,
  params,
}: {
  view: ModuleView;
  use: ModuleInUse | undefined;
  params: VersionParams;
}) {
  const { org, version } = params;
  const query = usePreview({
    org,
    request: { module: view.module, version, baseline: 'enforced' },
    revision: JSON.stringify([view.published, view.versions.find((other) => other.version === version)]),
  });
  const result = query.data?.result;
  return (
    <>
      <Previewed query={query}>{(preview) => <SourceForms preview={preview} />}</Previewed>
      <Tabbed
        tabs={{
          Versions: <VersionTable view={view} params={params} />,
          'In use': <ModuleUsage use={use} params={params} />,
          README: <ModuleReadme params={params} />,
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
  const query = useQuery(getModule, { params: address });
  const uses = useQuery(listModulesInUse, { params: { org: slug }, query: { module } });
  const use = uses.data?.items[0];
  const inUse = use?.versions.map(({ version }) => version) ?? [];
  const versions = query.data?.versions.map(({ version }) => version) ?? [];
  const [state, update] = useUrlState('version');
  const preferred = [
    state.version,
    query.data?.published ? query.data.latest : inUse[0],
    query.data?.latest,
    versions[0],
  ];
  const version = preferred.find((each) => each && versions.includes(each)) ?? '';

  return (
    <Page
      back={{ href: href('/modules'), label: 'Modules' }}
      title={module}
      actions={
        <>
          {version && (
            <NativeSelect
              aria-label="Version"
              data={versions.filter(
                (each, index) => index < MOST_CHOICES || each === version || inUse.includes(each),
              )}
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
        {(view) => (
          <>
            {view.published && <ModuleOrigin published={view.published} params={address} />}
            <Loaded query={uses}>
              {() =>
                version ? (
                  <Release view={view} use={use} params={{ ...address, version }} />
                ) : (
                  <Empty title="This module has no versions" />
                )
              }
            </Loaded>
          </>
        )}
      </Loaded>
    </Page>
  );
}
