import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatTime } from './format';

/** An id, address or value. A `whole` one is never broken across lines. */
export function Mono({ whole, children }: { whole?: boolean; children: ReactNode }) {
  return (
    <span className="mono" style={whole ? { whiteSpace: 'nowrap' } : undefined}>
      {children}
    </span>
  );
}

export function MonoList({ items = [], absent }: { items?: readonly string[]; absent?: string }) {
  if (items.length === 0) return <span style={{ color: 'var(--muted)' }}>{absent}</span>;
  return items.map((item, index) => (
    <div key={index} className="mono">
      {item}
    </div>
  ));
}

/** A second, quieter line. */
export function Hint({ lines, children }: { lines?: number; children: ReactNode }) {
  return (
    <Text component="div" size="xs" c="dimmed" lineClamp={lines}>
      {children}
    </Text>
  );
}

/** The catalog's prose, in which backticks mark code. Nothing else is markup. */
export function Prose({ text }: { text: string }) {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}

export function Time({ value, absent = 'Never' }: { value: string | null; absent?: string }) {
  if (!value) return <span style={{ color: 'var(--muted)' }}>{absent}</span>;
  return (
    <time dateTime={value} title={new Date(value).toUTCString()} style={{ whiteSpace: 'nowrap' }}>
      {formatTime(value)}
    </time>
  );
}
