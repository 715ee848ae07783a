import type { ReactNode } from 'react';
import { humanize } from './format';
import classes from './tone.module.css';

type Tone = 'good' | 'warn' | 'bad' | 'info' | 'plain';

const WORDS: Record<Exclude<Tone, 'plain'>, readonly string[]> = {
  good: ['enforced', 'delegated', 'succeeded', 'served', 'approved', 'active', 'live', 'added', 'on'],
  warn: [
    'declared',
    'waived',
    'disabled',
    'pending',
    'changed',
    'high',
    'lapsing',
    'incomplete',
    'deprecated',
  ],
  bad: ['failed', 'conflict', 'not_configured', 'refused', 'rejected', 'removed', 'critical', 'withdrawn'],
  info: ['already_satisfied', 'queued', 'running', 'medium'],
};

const TONES = new Map(
  Object.entries(WORDS).flatMap(([tone, words]) => words.map((word) => [word, tone as Tone] as const)),
);

export function Tag({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className={classes.tag} data-tone={tone}>
      {children}
    </span>
  );
}

/** An outcome, state or severity as the API spells it. */
export function Status({ value }: { value: string }) {
  return <Tag tone={TONES.get(value)}>{humanize(value)}</Tag>;
}
