'use client';

import { getOverview, type Overview } from '@forkless/contracts';
import { Stack } from '@mantine/core';
import { snapshotName } from '../activity/module-cell';
import { useQuery } from '../api/use-query';
import { ModuleTable } from '../modules/module-table';
import { StaleConsumers } from '../modules/stale-consumers';
import { useOrg } from '../session/org';
import { Figures } from '../ui/figures';
import { formatNumber } from '../ui/format';
import { LinkButton } from '../ui/link';
import { Notice } from '../ui/notice';
import { Columns, Page, Section } from '../ui/page';
import { usePeriod } from '../ui/period';
import { Loaded } from '../ui/states';
import { RecentTrouble, WaiversDue } from './attention';
import { DayChart } from './day-chart';
import { PostureLine } from './posture-line';

function Totals({ overview }: { overview: Overview }) {
  const { href } = useOrg();
  const figures = [
    ['Enforced Baseline', snapshotName(overview.enforced_number), href('/baseline')],
    ['Modules in use', formatNumber(overview.modules_in_use), href('/modules')],
    ['Tokens on an older Baseline', formatNumber(overview.stale_consumers), '#stale'],
    ['Waivers waiting', formatNumber(overview.waivers_pending), href('/waivers?status=pending')],
  ] as const;
  return <Figures figures={figures.map(([label, value, target]) => ({ label, value, href: target }))} />;
}

export function OverviewPage() {
  const { params, href, can } = useOrg();
  const { days, select } = usePeriod();
  const query = useQuery(getOverview, { params, query: { days } }, { keepPreviousData: true });
  return (
    <Page title="Overview" actions={select}>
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
            <Stack gap="sm">
              <Totals overview={overview} />
              <PostureLine />
            </Stack>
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
