import { listWaivers, type Overview } from '@forkless/contracts';
import { Group, Text } from '@mantine/core';
import { useState } from 'react';
import { useQuery } from '../api/use-query';
import { useOrg } from '../session/org';
import { daysFromNow } from '../ui/format';
import { Link } from '../ui/link';
import { Rows, Section } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Status } from '../ui/status';
import { Time } from '../ui/text';

const SHOWN = 5;
const LAPSING_DAYS = 14;

interface Item {
  id: string;
  title: string;
  href: string;
  status: string;
  detail: string | null | undefined;
  time: string;
}

function Items({ items, empty }: { items: Item[]; empty: string }) {
  return (
    <Rows>
      {items.map(({ id, title, href, status, detail, time }) => (
        <div key={id}>
          <Group gap="xs" wrap="nowrap">
            <Status value={status} />
            <Link href={href} c="var(--ink)" fz="sm" fw={500} truncate flex={1}>
              {title}
            </Link>
            <Text span size="xs" c="dimmed">
              <Time value={time} />
            </Text>
          </Group>
          <Text size="xs" c="dimmed" mt={4} lineClamp={2}>
            {detail}
          </Text>
        </div>
      ))}
      {items.length === 0 && <Empty title={empty} />}
    </Rows>
  );
}

export function RecentTrouble({ overview }: { overview: Overview }) {
  const { href } = useOrg();
  const failures = overview.recent_failures.map(({ id, module, version, error, created_at }) => ({
    id,
    title: `${module} ${version}`,
    href: href(`/builds/${id}`),
    status: 'failed',
    detail: error?.message,
    time: created_at,
  }));
  // A failed build also refuses the download that asked for it.
  const others = overview.recent_refusals.filter(
    ({ build_id }) => !failures.some(({ id }) => id === build_id),
  );
  const refusals = others.map(({ id, module, reason, created_at }) => ({
    id,
    title: module,
    href: href(`/downloads?${new URLSearchParams({ outcome: 'refused', module })}`),
    status: 'refused',
    detail: reason,
    time: created_at,
  }));
  const items = [...failures, ...refusals].sort((a, b) => b.time.localeCompare(a.time)).slice(0, SHOWN);
  return (
    <Section title="Recent failures and refusals">
      <Items items={items} empty="Nothing failed, and nobody was refused" />
    </Section>
  );
}

export function WaiversDue() {
  const { params, href } = useOrg();
  const [soon] = useState(() => daysFromNow(LAPSING_DAYS));
  const waiting = useQuery(listWaivers, { params, query: { status: 'pending', limit: SHOWN } });
  const lapsing = useQuery(listWaivers, {
    params,
    query: { status: 'approved', expires_before: soon, limit: SHOWN },
  });
  const itemsOf = (page: NonNullable<typeof waiting.data>) =>
    page.items.map(({ id, target, status, reason, created_at, expires_at }) => ({
      id,
      title: target,
      href: href(`/waivers?status=${status}`),
      detail: reason,
      ...(status === 'pending' ? { status, time: created_at } : { status: 'lapsing', time: expires_at }),
    }));
  return (
    <Section title="Waivers waiting or about to lapse">
      <Loaded query={waiting} rows={2}>
        {(first) => (
          <Loaded query={lapsing} rows={2}>
            {(second) => <Items items={[first, second].flatMap(itemsOf)} empty="No waiver needs attention" />}
          </Loaded>
        )}
      </Loaded>
    </Section>
  );
}
