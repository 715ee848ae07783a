'use client';

import { getOverview, type Overview } from '@forkless/contracts';
import { NativeSelect, Paper, SimpleGrid, Text } from '@mantine/core';
import { snapshotName } from '../activity/module-cell';
import { useQuery } from '../api/use-query';
import { ModuleTable } from '../modules/module-table';
import { StaleConsumers } from '../modules/stale-consumers';
import { useOrg } from '../session/org';
import { formatNumber } from '../ui/format';
import { BareLink, LinkButton } from '../ui/link';
import { Notice } from '../ui/notice';
import { Columns, Page, Section } from '../ui/page';
import { Loaded } from '../ui/states';
import { Hint } from '../ui/text';
import { useUrlState } from '../ui/use-url-state';
import { RecentTrouble, WaiversDue } from './attention';
import { DayChart } from './day-chart';

const PERIODS = ['7', '30', '90'];

function Figures({ overview }: { overview: Overview }) {
  const { href } = useOrg();
  const figures = [
    ['Enforced Baseline', snapshotName(overview.enforced_number), href('/baseline')],
    ['Modules in use', formatNumber(overview.modules_in_use), href('/modules')],
    ['Tokens on an older Baseline', formatNumber(overview.stale_consumers), '#stale'],
    ['Waivers waiting', formatNumber(overview.waivers_pending), href('/waivers?status=pending')],
  ] as const;
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }} spacing="sm">
      {figures.map(([label, value, target]) => (
        <Paper key={label} component={BareLink} href={target} withBorder p="md" c="inherit">
          <Hint>{label}</Hint>
          <Text fz={{ base: 18, sm: 22 }} fw={600} lts="-0.02em">
            {value}
          </Text>
        </Paper>
      ))}
    </SimpleGrid>
  );
}

export function OverviewPage() {
  const { params, href, can } = useOrg();
  const [state, update] = useUrlState('days');
  const days = PERIODS.includes(state.days) ? state.days : '30';
  const query = useQuery(getOverview, { params, query: { days: Number(days) } }, { keepPreviousData: true });
  return (
    <Page
      title="Overview"
      actions={
        <NativeSelect
          aria-label="Period"
          data={PERIODS.map((value) => ({ value, label: `Last ${value} days` }))}
          value={days}
          onChange={(event) => update({ days: event.currentTarget.value })}
        />
      }
    >
      <Loaded query={query} rows={6}>
        {(overview) => (
          <>
            {overview.modules_in_use === 0 && can('tokens:own') && (
              <Notice
                tone="info"
                action={
                  <LinkButton size="xs" href={href('/start')}>
                    Get started
                  </LinkButton>
                }
              >
                Nothing was downloaded in this period. A token and one changed source line are all it takes.
              </Notice>
            )}
            <Figures overview={overview} />
            <Columns>
              <DayChart
                title="Downloads"
                subject="Downloads that were served or refused"
                days={overview.days}
                good={['served', 'Served']}
                bad={['refused', 'Refused']}
              />
              <DayChart
                title="Builds"
                subject="Builds made for downloads"
                days={overview.days}
                good={['builds_succeeded', 'Succeeded']}
                bad={['builds_failed', 'Failed']}
              />
              <RecentTrouble overview={overview} />
              <WaiversDue />
            </Columns>
            <Section title="Modules in use">
              <ModuleTable pageSize={5} />
            </Section>
            <div id="stale">
              <StaleConsumers />
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}
