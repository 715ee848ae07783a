import type { DeclaredBlock } from '../module/declared-block';
import type { ModuleRun } from '../run/module-run';
import type { Step } from '../run/rule-index';
import type { Fault } from './fault';

/** Fails the step's rule. A verbatim rule holds code that its author has run, so a doubt is only a warning there. */
export function blame(
  { edit, ledger }: Step,
  target: DeclaredBlock,
  { why, isDoubtful }: Fault,
  run: ModuleRun,
): void {
  if (!edit.verbatim || !isDoubtful) return ledger.fail(target.base, why);
  const [cause] = why.split('. ');
  run.warn({
    code: 'rule_code_doubtful',
    message: `Rule "${ledger.rule.id}" is applied as written to ${target.address} in ${target.base.file}, though ${cause}, as far as Forkless knows. Run validate with your own providers.`,
  });
}
