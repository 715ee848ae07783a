import type { ModuleVersion, ModuleView } from '@forkless/contracts';
import { Group, Stack } from '@mantine/core';
import { useOrg } from '../session/org';
import { DataTable } from '../ui/data-table';
import { Empty } from '../ui/states';
import { Status, Tag } from '../ui/status';
import { Hint, Time } from '../ui/text';
import { useShown } from '../ui/use-shown';
import { VersionActions } from './version-actions';
import type { VersionParams } from './version-users';

function Standing({ version, notice, hidden, latest }: ModuleVersion & Pick<ModuleView, 'latest'>) {
  return (
    <Stack gap={4}>
      <Group gap={6}>
        {notice && <Status value={notice.status} />}
        {hidden && <Tag>Hidden</Tag>}
        {version === latest && <Tag tone="good">Latest</Tag>}
        {!notice && !hidden && version !== latest && 'Available'}
      </Group>
      {notice && (
        <div>
          {notice.reason}
          <Hint>
            {notice.by} · <Time value={notice.at} />
          </Hint>
        </div>
      )}
      {hidden && <Hint>{hidden}</Hint>}
    </Stack>
  );
}

export function VersionTable({ view, params }: { view: ModuleView; params: Omit<VersionParams, 'version'> }) {
  const { can } = useOrg();
  const [shown, more] = useShown(view.versions, 15);
  return (
    <Stack gap="sm">
      {view.versions.some(({ hidden }) => hidden) && (
        <Hint>
          A range passes over a hidden version. Of a call that needs one, init says only that there is no
          available version.
        </Hint>
      )}
      <DataTable
        label="Versions"
        items={shown.map((version) => ({ id: version.version, ...version }))}
        empty={<Empty title="No versions" />}
        columns={{
          Version: ({ version }) => version,
          Status: (version) => <Standing {...version} latest={view.latest} />,
          Published:
            view.published?.served === true &&
            (({ published }) =>
              published && (
                <>
                  <Time value={published.at} />
                  <Hint>{published.by}</Hint>
                </>
              )),
          Actions:
            can('policy:write') &&
            (({ version, notice }) => <VersionActions params={{ ...params, version }} notice={notice} />),
        }}
      />
      {more}
    </Stack>
  );
}
