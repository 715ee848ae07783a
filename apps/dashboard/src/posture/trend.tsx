import { getPostureTrend, type ResponseOf, type VerdictStatus } from '@forkless/contracts';
import { Group, Text } from '@mantine/core';
import { useQuery } from '../api/use-query';
import { useOrg } from '../session/org';
import { DataTable } from '../ui/data-table';
import { Fold } from '../ui/fold';
import { formatDay, formatNumber } from '../ui/format';
import { Columns, Panel } from '../ui/page';
import { usePeriod } from '../ui/period';
import { Empty, Loaded } from '../ui/states';
import { Hint } from '../ui/text';
import classes from './posture.module.css';
import { Counts, totalOf } from './verdict-counts';

type Day = ResponseOf<typeof getPostureTrend>['days'][number];

interface BarsProps {
  title: string;
  days: readonly Day[];
  /** From the bottom up. */
  statuses: readonly VerdictStatus[];
}

function Bars({ title, days, statuses }: BarsProps) {
  const top = Math.max(1, ...days.map((day) => statuses.reduce((sum, status) => sum + day[status], 0)));
  const ends = days.filter((_, index) => index === 0 || index === days.length - 1);
  function inWords(day: Day): string {
    const counts = statuses.map((status) => `${formatNumber(day[status])} ${status}`).join(', ');
    return `${formatDay(day.date)}: ${totalOf(day) > 0 ? counts : 'nothing judged'}.`;
  }
  return (
    <div className={classes.chart} role="img" aria-label={`${title}. ${ends.map(inWords).join(' ')}`}>
      <div className={classes.title}>{title}</div>
      <div className={classes.scale}>
        <span>{formatNumber(top)}</span>
        <span>0</span>
      </div>
      <div className={classes.bars}>
        {days.map((day) => (
          <div key={day.date} className={classes.day} title={inWords(day)}>
            {statuses.map(
              (status) =>
                day[status] > 0 && (
                  <div
                    key={status}
                    className={classes.mark}
                    data-status={status}
                    style={{ height: `${(100 * day[status]) / top}%` }}
                  />
                ),
            )}
          </div>
        ))}
      </div>
      <div className={classes.dates}>
        {ends.map(({ date }) => (
          <span key={date}>{formatDay(date)}</span>
        ))}
      </div>
    </div>
  );
}

/** Passes have a scale of their own, since beside them a change in the failures would not show. */
export function Trend({ framework }: { framework?: string }) {
  const period = usePeriod();
  const query = useQuery(getPostureTrend, {
    params: useOrg().params,
    query: { framework, days: period.days },
  });
  return (
    <Panel>
      <Group justify="space-between" align="flex-start" gap="sm">
        <div style={{ flex: 1 }}>
          <Text component="h2" fw={600}>
            Trend
          </Text>
          <Hint>Verdicts at the end of each UTC day</Hint>
        </div>
        {period.select}
      </Group>
      <Loaded query={query} rows={4}>
        {({ days }) => (
          <>
            <Columns>
              <Bars title="Did not pass" days={days} statuses={['fail', 'unknown', 'waived']} />
              <Bars title="Passed" days={days} statuses={['pass']} />
            </Columns>
            <Fold label="As a table">
              <DataTable
                label="Verdicts by day"
                items={days.filter(({ workspaces }) => workspaces > 0).reverse()}
                empty={<Empty title="Nothing was judged in this period" />}
                columns={{
                  Day: ({ date }) => formatDay(date),
                  Workspaces: ({ workspaces }) => formatNumber(workspaces),
                  Verdicts: (day) => <Counts counts={day} />,
                }}
              />
            </Fold>
          </>
        )}
      </Loaded>
    </Panel>
  );
}
