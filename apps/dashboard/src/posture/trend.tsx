import { getPostureTrend, type ResponseOf } from '@forkless/contracts';
import { Group, Text } from '@mantine/core';
import { useQuery } from '../api/use-query';
import { useOrg } from '../session/org';
import { DataTable } from '../ui/data-table';
import { Fold } from '../ui/fold';
import { formatDay, formatNumber } from '../ui/format';
import { Panel } from '../ui/page';
import { usePeriod } from '../ui/period';
import { Empty, Loaded } from '../ui/states';
import { Hint } from '../ui/text';
import classes from './posture.module.css';
import { Counts } from './verdict-counts';
import { countsInWords, statusesIn, totalOf } from './verdict-words';

type Day = ResponseOf<typeof getPostureTrend>['days'][number];

const dayInWords = (day: Day) => `${formatDay(day.date)}: ${countsInWords(day)}`;

function Bars({ days }: { days: readonly Day[] }) {
  const top = Math.max(1, ...days.map(totalOf));
  const ends = days.filter((_, index) => index === 0 || index === days.length - 1);
  return (
    <div
      className={classes.chart}
      role="img"
      aria-label={`Verdicts by day. ${ends.map(dayInWords).join('. ')}.`}
    >
      <div className={classes.scale}>
        <span>{formatNumber(top)}</span>
        <span>0</span>
      </div>
      <div className={classes.bars}>
        {days.map((day) => (
          <div key={day.date} className={classes.day} title={dayInWords(day)}>
            {statusesIn(day).map((status) => (
              <div
                key={status}
                className={classes.mark}
                data-status={status}
                style={{ height: `${(100 * day[status]) / top}%` }}
              />
            ))}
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

export function Trend({ framework }: { framework?: string }) {
  const period = usePeriod();
  const query = useQuery(getPostureTrend, {
    params: useOrg().params,
    query: { framework, days: period.days },
  });
  return (
    <Panel>
      <Group justify="space-between" align="flex-start" gap="sm">
        <div>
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
            <Bars days={days} />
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
