import type { Warning } from '../model/outcomes';
import type { DeclaredBlock } from '../module/declared-block';
import { argumentCode } from '../operations/read-path';
import { formatPath, IGNORE_CHANGES } from '../paths';
import { cancellation, changedPath, entryHiding, ignoreEntries } from '../rules/cancellation';
import { conflictMessage } from '../rules/conflicts';
import type { Step } from './rule-index';

/**
 * Finds the changes that `ignore_changes` keeps from a resource that exists, among the steps that one block got.
 * A rule that ignores its own change means it for new resources only.
 */
export function reportCancelledChanges(
  target: DeclaredBlock,
  steps: readonly Step[],
  warn: (warning: Warning) => void,
): void {
  for (const { edit, ledger } of steps) {
    const path = changedPath(edit);
    const entry = path && entryHiding(path, ignoreEntries(argumentCode(target, IGNORE_CHANGES) ?? '[]'));
    if (!entry) continue;
    const place = `${target.address} in ${target.base.file}`;
    const ignoring = steps.flatMap((step) => {
      const why = cancellation(edit, step.edit);
      return why === undefined ? [] : [{ other: step.ledger, why }];
    });
    for (const { other, why } of ignoring.filter(({ other }) => other !== ledger)) {
      const message = conflictMessage([ledger.rule.id, other.rule.id], `${why} on ${place}`);
      for (const each of [ledger, other]) each.conflicts.add(message);
    }
    if (ignoring.length > 0) continue;
    warn({
      code: 'rule_change_ignored',
      message: `Rule "${ledger.rule.id}" changes ${formatPath(path)} of ${place}, but the module ignores changes to ${entry.code}, so a resource that exists does not get the change.`,
    });
  }
}
