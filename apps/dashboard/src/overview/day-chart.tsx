import type { Overview } from '@forkless/contracts';
import { BarChart } from '@mantine/charts';
import { Group, Text } from '@mantine/core';
import { formatDay, formatNumber } from '../ui/format';
import { Panel } from '../ui/page';
import { Hint } from '../ui/text';

type Day = Overview['days'][number];
type Count = Exclude<keyof Day, 'date'>;

interface DayChartProps {
  title: string;
  /** What is counted. */
  subject: string;
  days: readonly Day[];
  good: [count: Count, label: string];
  bad: [count: Count, label: string];
}

export function DayChart({ title, subject, days, good, bad }: DayChartProps) {
  const series = [
    { name: good[0], label: good[1], color: 'accent.6' },
    { name: bad[0], label: bad[1], color: 'red.6' },
  ];
  return (
    <Panel>
      <Group gap="md">
        <Text component="h2" fw={600} flex={1}>
          {title}
        </Text>
        {series.map(({ name, label, color }) => (
          <Text key={name} size="xs" c="dimmed">
            <Text span inherit c={color} aria-hidden>
              ■
            </Text>{' '}
            {formatNumber(days.reduce((sum, day) => sum + day[name], 0))} {label.toLowerCase()}
          </Text>
        ))}
      </Group>
      <Hint>{subject}, by UTC day</Hint>
      <BarChart
        h={170}
        type="stacked"
        dataKey="date"
        data={days.map((day) => ({ ...day, date: formatDay(day.date) }))}
        series={series}
        tickLine="none"
        gridColor="var(--line)"
        textColor="var(--muted)"
        strokeDasharray="0"
        maxBarWidth={24}
        xAxisProps={{ minTickGap: 40 }}
        yAxisProps={{ allowDecimals: false, width: 'auto' }}
        barChartProps={{ title: `${title} by day`, margin: { top: 8, left: 10 } }}
      />
    </Panel>
  );
}
