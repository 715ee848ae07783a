import { Group, Paper, Stack, Text, Title } from '@mantine/core';
import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from './link';
import classes from './page.module.css';

interface HeadedProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

function Heading({ order, title, description, actions }: HeadedProps & { order: 1 | 2 }) {
  return (
    <Group justify="space-between" align={description ? 'flex-start' : 'center'} gap="sm">
      <Stack gap={order === 1 ? 6 : 2} flex="1 1 16rem">
        <Title order={order}>{title}</Title>
        {description && (
          <Text c="dimmed" size={order === 1 ? 'md' : 'sm'} maw={820} style={{ textWrap: 'pretty' }}>
            {description}
          </Text>
        )}
      </Stack>
      {actions && <Group gap="xs">{actions}</Group>}
    </Group>
  );
}

export function Page({
  back,
  children,
  ...heading
}: HeadedProps & { back?: { href: string; label: string } }) {
  return (
    <Stack gap={28}>
      <div>
        {back && (
          <Link href={back.href} className={classes.back}>
            <ChevronLeft size={14} aria-hidden />
            {back.label}
          </Link>
        )}
        <Heading order={1} {...heading} />
      </div>
      {children}
    </Stack>
  );
}

export function Section({ children, ...heading }: HeadedProps) {
  return (
    <Stack component="section" gap="sm" miw={0}>
      <Heading order={2} {...heading} />
      {children}
    </Stack>
  );
}

export function Panel({ children }: { children: ReactNode }) {
  return (
    <Paper withBorder p="md" miw={0}>
      <Stack gap="md">{children}</Stack>
    </Paper>
  );
}

/** A bordered list whose children are divided by lines. */
export function Rows({ children }: { children: ReactNode }) {
  return <div className={classes.rows}>{children}</div>;
}

/** Two columns where there is room. `side` says which of them is narrow. */
export function Columns({ side, children }: { side?: 'start' | 'end'; children: ReactNode }) {
  return (
    <div className={classes.columns} data-side={side}>
      {children}
    </div>
  );
}

export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className={classes.facts}>
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value ?? '–'}</dd>
        </div>
      ))}
    </dl>
  );
}
