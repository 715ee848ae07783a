'use client';

import { moduleId, registryAddressOf } from '@forkless/module-source';
import { useOrg } from '../session/org';
import { Filters, TextFilter } from '../ui/filters';
import { LinkButton } from '../ui/link';
import { Page, Section } from '../ui/page';
import { useUrlState } from '../ui/use-url-state';
import { ModuleTable } from './module-table';
import { NestedPins } from './nested-pins';
import { PublishedModules } from './published-modules';

export function ModulesPage() {
  const { href } = useOrg();
  const [{ search }, update] = useUrlState('search');
  const address = registryAddressOf(search.trim());
  return (
    <Page
      title="Modules"
      description="What your organization has downloaded and published. For any other module, search for its whole address."
    >
      <Filters>
        <TextFilter
          label="Search"
          placeholder="Part of an address"
          value={search}
          onChange={(value) => update({ search: value })}
        />
        {address && (
          <LinkButton variant="default" href={href(`/modules/${moduleId(address)}`)}>
            Open this module
          </LinkButton>
        )}
      </Filters>
      <Section title="Downloaded" description="The last used first.">
        <ModuleTable search={search || undefined} />
      </Section>
      <PublishedModules search={search || undefined} />
      <NestedPins />
    </Page>
  );
}
