import type { BaselineChange } from '@forkless/model';
import { diffLines } from 'diff';
import { stringify } from 'yaml';

export interface DetailLine {
  mark: '+' | '-' | ' ';
  text: string;
}

interface RuleUse {
  params: Record<string, unknown>;
  modules: string[] | null | undefined;
}

/** A Baseline can hold a rule several times, each for other modules. */
const textOfUses = (uses: RuleUse[]) =>
  uses
    .flatMap(({ params, modules }) => [
      ...(modules ? [`Only for ${modules.join(', ')}\n`] : uses.length > 1 ? ['For every module\n'] : []),
      ...Object.entries(params).map(([name, value]) => `${name} = ${JSON.stringify(value)}\n`),
    ])
    .join('');

function textOf(kind: BaselineChange['kind'], side: unknown): string {
  if (side === null) return '';
  return kind === 'rule' ? textOfUses(side as RuleUse[]) : stringify(side, { lineWidth: 0 });
}

/** What a change's summary leaves out: a rule's parameters and modules, a definition, a framework's controls. */
export function detailsOf({
  kind,
  change,
  before,
  after,
}: Omit<BaselineChange, 'id' | 'summary'>): DetailLine[] {
  if (kind === 'setting' || (kind !== 'rule' && change !== 'changed')) return [];
  return diffLines(textOf(kind, before), textOf(kind, after)).flatMap(({ added, removed, value }) => {
    const mark = added ? '+' : removed ? '-' : ' ';
    const lines = value.split('\n').slice(0, -1);
    return mark === ' ' && kind === 'framework' ? [] : lines.map((text): DetailLine => ({ mark, text }));
  });
}
