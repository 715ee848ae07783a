import type { FrameworkPosture } from '@forkless/contracts';
import { DataTable } from '../ui/data-table';
import { formatNumber } from '../ui/format';
import { Link } from '../ui/link';
import { Empty } from '../ui/states';
import { Hint } from '../ui/text';
import { usePostureLinks } from './use-posture-links';
import { Counts, Standing } from './verdict-counts';

function ClauseTally({ clauses }: Pick<FrameworkPosture, 'clauses'>) {
  const total = Object.values(clauses).reduce((sum, count) => sum + count, 0);
  if (total === 0) return 'It has none';
  const rest = {
    fail: clauses.fail,
    unknown: clauses.unknown,
    waived: clauses.waived,
    'not judged': clauses.no_resources + clauses.no_control,
  };
  return (
    <>
      {formatNumber(clauses.pass)} of {formatNumber(total)} pass
      <Hint>
        {Object.entries(rest)
          .flatMap(([words, count]) => (count > 0 ? `${formatNumber(count)} ${words}` : []))
          .join(', ')}
      </Hint>
    </>
  );
}

export function FrameworkTable({ frameworks }: { frameworks: readonly FrameworkPosture[] }) {
  const links = usePostureLinks();
  return (
    <DataTable
      label="Frameworks"
      items={frameworks}
      empty={<Empty title="This server has no framework switched on" />}
      columns={{
        Framework: ({ label, name, required }) => (
          <>
            <Link href={links.posture({ framework: label })}>{name}</Link>
            {required && <Hint>Required by the Baseline</Hint>}
          </>
        ),
        Status: ({ status }) => <Standing status={status} />,
        Clauses: ({ clauses }) => <ClauseTally clauses={clauses} />,
        Verdicts: ({ label, counts }) => <Counts counts={counts} filters={{ framework: label }} />,
      }}
    />
  );
}
