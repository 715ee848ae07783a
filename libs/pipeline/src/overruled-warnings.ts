import type { Warning } from '@forkless/engine';
import { someOf } from '@forkless/model';
import type { Outcomes } from './outcomes';

const SENTENCES = {
  mode: (ids: string) => `The source or its ruleset asks for warnings, but the Baseline blocks on ${ids}.`,
  fix: (ids: string) => `The source or its ruleset switches fixes off, but the Baseline fixes ${ids}.`,
  params: (ids: string) => `The ruleset gives other parameters to ${ids}, but the Baseline's stand.`,
};

/** Tells a caller what it asked for and did not get. */
export function overruledWarnings({ controls }: Outcomes): Warning[] {
  const applied = controls.flatMap(({ parts }) => parts.map(({ control }) => control));
  return (['mode', 'fix', 'params'] as const).flatMap((what) => {
    const ids = new Set(applied.filter(({ overruled }) => overruled?.includes(what)).map(({ id }) => id));
    if (ids.size === 0) return [];
    const message = `${SENTENCES[what](someOf([...ids]))} Only an admin can change that.`;
    return { code: 'baseline_overrules', message };
  });
}
