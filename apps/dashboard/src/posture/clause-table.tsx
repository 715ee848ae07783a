import { type ClausePosture, exportFrameworkPosture, getFrameworkPosture } from '@forkless/contracts';
import { Group } from '@mantine/core';
import { ExportMenu } from '../activity/export-menu';
import { useQuery } from '../api/use-query';
import { useOrg } from '../session/org';
import { DataTable } from '../ui/data-table';
import { formatNumber, plural } from '../ui/format';
import { Link } from '../ui/link';
import { Empty, Loaded } from '../ui/states';
import { Hint } from '../ui/text';
import { usePostureLinks } from './use-posture-links';
import { Counts, Standing } from './verdict-counts';

function Coverage({ clause: { controls, our_controls: ours, unchecked } }: { clause: ClausePosture }) {
  return (
    <>
      {formatNumber(controls.length)}
      {ours.length > 0 && <Hint>{ours.length} by our own, model-labelled mapping</Hint>}
      {unchecked > 0 && <Hint>{plural(unchecked, 'other check')} that Forkless does not make</Hint>}
    </>
  );
}

export function ClauseTable({ framework }: { framework: string }) {
  const links = usePostureLinks();
  const params = { ...useOrg().params, label: framework };
  const query = useQuery(getFrameworkPosture, { params });
  return (
    <Loaded query={query}>
      {({ items, source }) => (
        <>
          <Group justify="space-between" wrap="nowrap">
            <Hint>A clause passes when its controls do. That does not make anyone compliant. {source}</Hint>
            <ExportMenu route={exportFrameworkPosture} input={{ params, query: {} }} />
          </Group>
          <DataTable
            label="Clauses"
            items={items}
            empty={<Empty title="This framework has no clauses">Its controls are under Controls.</Empty>}
            columns={{
              Clause: ({ clause, controls }) =>
                controls.length > 0 ? (
                  <Link href={links.resources({ framework, clause })}>{clause}</Link>
                ) : (
                  clause
                ),
              Status: ({ status }) => <Standing status={status} />,
              Controls: (clause) => <Coverage clause={clause} />,
              Verdicts: ({ clause, counts }) => <Counts counts={counts} filters={{ framework, clause }} />,
            }}
          />
        </>
      )}
    </Loaded>
  );
}
