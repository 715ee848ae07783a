import type { DeclaredBlock } from '../module/declared-block';
import { matchesAny, type CompiledEdit } from '../rules/compile-rule';
import type { Ledger } from './ledger';
import { ATTEMPT, type WorkBudget } from './work-budget';

export interface Step {
  readonly ledger: Ledger;
  readonly edit: CompiledEdit;
  readonly order: number;
}

/** The edits of all rules in one fixed order, so that the order of the request never matters. */
export class RuleIndex {
  readonly steps: readonly Step[];
  private readonly byType = new Map<string, Step[]>();

  constructor(
    ledgers: readonly Ledger[],
    readonly budget: WorkBudget,
  ) {
    // Rules that copy a block's arguments go last, and so copy what the others leave.
    const keyed = ledgers.map((ledger) => {
      const { id, edits } = ledger.rule;
      const copies = edits.filter(({ readsArguments }) => readsArguments);
      const rank = copies.some(({ action }) => action.op === 'add_block') ? 2 : Number(copies.length > 0);
      const isRepeated = ledgers.some((other) => other !== ledger && other.rule.id === id);
      return { ledger, key: `${rank} ${id} ${isRepeated ? JSON.stringify(edits) : ''}` };
    });
    this.steps = keyed
      .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
      .flatMap(({ ledger }) => ledger.rule.edits.map((edit) => ({ ledger, edit })))
      .map((step, order) => ({ ...step, order }));
  }

  /** Every edit with every block that it matches, edit by edit. */
  matches(dir: string, targets: readonly DeclaredBlock[]): { step: Step; target: DeclaredBlock }[] {
    const found = [];
    for (const target of targets) {
      const steps = this.forType(target);
      this.budget.spend(steps.length * ATTEMPT);
      for (const step of steps) {
        const { names, dirs } = step.edit.match;
        if (matchesAny(names, target.name) && matchesAny(dirs, dir)) found.push({ step, target });
      }
    }
    return found.sort((a, b) => a.step.order - b.step.order);
  }

  private forType({ kind, labels: [label = ''] }: DeclaredBlock): Step[] {
    const key = `${kind} ${label}`;
    let steps = this.byType.get(key);
    if (!steps) {
      this.budget.spend(this.steps.length);
      steps = this.steps.filter(
        ({ edit: { match } }) => match.kind === kind && matchesAny(match.labels, label),
      );
      this.byType.set(key, steps);
    }
    return steps;
  }
}
