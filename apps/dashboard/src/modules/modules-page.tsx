'use client';

import { Filters, TextFilter } from '../ui/filters';
import { Page } from '../ui/page';
import { useUrlState } from '../ui/use-url-state';
import { ModuleTable } from './module-table';
import { NestedPins } from './nested-pins';

export function ModulesPage() {
  const [{ search }, update] = useUrlState('search');
  return (
    <Page title="Modules" description="What your organization has downloaded, the last used first.">
      <Filters>
        <TextFilter
          label="Search"
          placeholder="Part of an address"
          value={search}
          onChange={(value) => update({ search: value })}
        />
      </Filters>
      <ModuleTable search={search || undefined} />
      <NestedPins />
    </Page>
  );
}
