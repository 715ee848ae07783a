'use client';

import { getPosture, listWorkspaces } from '@forkless/contracts';
import { useQuery } from '../api/use-query';
import { useOrg } from '../session/org';
import { ChoiceFilter, TextFilter } from '../ui/filters';
import { Page } from '../ui/page';
import { useUrlState } from '../ui/use-url-state';
import { frameworkChoices } from './framework-select';
import { useFramework } from './use-framework';
import { usePostureLinks } from './use-posture-links';
import { VerdictTable } from './verdict-table';

export function ResourcesPage() {
  const { params } = useOrg();
  const { framework, field } = useFramework();
  const [{ workspace }, update] = useUrlState('workspace');
  const frameworks = useQuery(getPosture, { params }).data?.frameworks;
  const similar = useQuery(listWorkspaces, { params, query: { search: workspace, limit: 8 } });
  return (
    <Page
      back={{ href: usePostureLinks().posture({ framework }), label: 'Posture' }}
      title="Resources"
      description="The verdicts of each workspace's latest run, the worst first."
    >
      <VerdictTable>
        <TextFilter
          label="Workspace"
          placeholder="Its whole name"
          suggestions={similar.data?.items.map(({ name }) => name)}
          value={workspace}
          onChange={(value) => update({ workspace: value })}
        />
        <ChoiceFilter label="Framework" choices={frameworkChoices(frameworks)} {...field} />
      </VerdictTable>
    </Page>
  );
}
