import { getPosture, type Posture } from '@forkless/contracts';
import { Group, Text } from '@mantine/core';
import { useQuery } from '../api/use-query';
import { usePostureLinks } from '../posture/use-posture-links';
import { Counts } from '../posture/verdict-counts';
import { useOrg } from '../session/org';
import { formatNumber, plural } from '../ui/format';
import { Link } from '../ui/link';
import { Rows } from '../ui/page';
import { Loaded } from '../ui/states';

const workspacesInWords = ({ total, quiet, incomplete }: Posture['workspaces']) =>
  [
    plural(total, 'workspace'),
    quiet > 0 && `${formatNumber(quiet)} quiet`,
    incomplete > 0 && `${formatNumber(incomplete)} incomplete`,
  ]
    .filter(Boolean)
    .join(', ');

export function PostureLine() {
  const links = usePostureLinks();
  const query = useQuery(getPosture, { params: useOrg().params });
  return (
    <Loaded query={query} rows={1}>
      {({ workspaces, counts }) => (
        <Rows>
          <Group role="group" aria-label="Posture" fz="sm" style={{ rowGap: 4 }}>
            <Link href={links.posture()} fw={500}>
              Posture
            </Link>
            <Text inherit c="dimmed" flex="1 1 12rem">
              {workspaces.total > 0
                ? workspacesInWords(workspaces)
                : 'No workspace has uploaded its verdicts'}
            </Text>
            {workspaces.total > 0 && <Counts counts={counts} filters={{}} />}
          </Group>
        </Rows>
      )}
    </Loaded>
  );
}
