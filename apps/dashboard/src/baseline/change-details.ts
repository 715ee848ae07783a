import type { BaselineChange, BaselineConfig, RuleEntry } from '@forkless/model';
import { stringify } from 'yaml';
import { type LineChange, lineChanges, shortened } from '../code/line-changes';
import { linesOfUse, paramLines } from '../rules/value-text';
import { type Setting, settingLines } from './settings-text';

type Change = Omit<BaselineChange, 'summary'>;

const linesOfUses = (uses: Omit<RuleEntry, 'rule'>[]) =>
  uses.flatMap((use) =>
    use.modules || use.versions || uses.length > 1 ? linesOfUse(use) : paramLines(use.params),
  );

function linesOf({ kind, id }: Change, side: unknown): string[] {
  if (kind === 'setting') return settingLines(id as Setting, side as BaselineConfig[Setting]);
  if (side === null) return [];
  if (kind === 'rule') return linesOfUses(side as RuleEntry[]);
  return stringify(side, { lineWidth: 0 }).split('\n').slice(0, -1);
}

/** What changed within it: a rule's parameters and scope, a definition, a framework's controls, a setting's value. */
export function detailsOf(change: Change): LineChange[] {
  if (change.kind !== 'rule' && change.change !== 'changed') return [];
  const lines = lineChanges(linesOf(change, change.before), linesOf(change, change.after));
  return change.kind === 'framework' ? lines.filter(({ mark }) => mark !== ' ') : shortened(lines);
}
