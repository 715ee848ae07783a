import { isGlob } from '../glob';
import type { DeclaredBlock } from '../module/declared-block';
import { passes } from '../operations/site';
import { expectsCode, matchesAny, type CompiledEdit } from '../rules/compile-rule';
import { Ledger } from './ledger';
import { ATTEMPT, NAME_LOOKUP, type WorkBudget, type WorkLimitError } from './work-budget';

export interface Step {
  readonly ledger: Ledger;
  readonly edit: CompiledEdit;
  readonly order: number;
  /** The names that it matches, unless one is a glob. */
  readonly plainNames: ReadonlySet<string> | undefined;
}

/** The edits of all rules in one fixed order, so that the order of the request never matters. */
export class RuleIndex {
  readonly steps: readonly Step[];
  private readonly byType = new Map<string, Step[]>();

  constructor(
    ledgers: readonly Ledger[],
    readonly budget: WorkBudget,
  ) {
    // Rules that expect the upstream's code go first. Those that copy a block's arguments go last, and so copy what the
    // others leave.
    const keyed = ledgers.map((ledger) => {
      const { id, edits } = ledger.rule;
      const copies = edits.filter(({ readsArguments }) => readsArguments);
      const rank = copies.some(({ action }) => action.op === 'add_block') ? 2 : Number(copies.length > 0);
      const isRepeated = ledgers.some((other) => other !== ledger && other.rule.id === id);
      const isFirst = edits.some(({ action, verbatim }) => verbatim || expectsCode(action));
      return { ledger, key: `${isFirst ? '-' : rank} ${id} ${isRepeated ? JSON.stringify(edits) : ''}` };
    });
    this.steps = keyed
      .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
      .flatMap(({ ledger }) => ledger.rule.edits.map((edit) => ({ ledger, edit })))
      .map((step, order) => {
        const { names } = step.edit.match;
        return { ...step, order, plainNames: names.some(isGlob) ? undefined : new Set(names) };
      });
  }

  /** Every edit with every block that it matches, edit by edit. */
  matches(dir: string, targets: readonly DeclaredBlock[]): { step: Step; target: DeclaredBlock }[] {
    const found = [];
    for (const target of targets) {
      const steps = this.forName(target);
      this.budget.spend(steps.length * ATTEMPT);
      for (const step of steps) {
        const { names, dirs, where } = step.edit.match;
        if (!matchesAny(names, target.name) || !matchesAny(dirs, dir)) continue;
        if (where.every((test) => passes(target.layerFor(test.path).block, [test])))
          found.push({ step, target });
      }
    }
    return found.sort((a, b) => a.step.order - b.step.order);
  }

  /** The same rules, for a run of which their ledgers must not hear. */
  forTrial(): RuleIndex {
    const ledgers = [...new Set(this.steps.map(({ ledger }) => ledger))].filter(({ stopped }) => !stopped);
    this.budget.spend(this.steps.length * ATTEMPT);
    return new RuleIndex(
      ledgers.map(({ rule }) => new Ledger(rule)),
      this.budget,
    );
  }

  stopAll({ message }: WorkLimitError): void {
    for (const { ledger } of this.steps) {
      ledger.fail('this package', message);
      ledger.stopped = true;
    }
  }

  /** The edits that match a directory itself. */
  ofDirectory(dir: string): Step[] {
    this.budget.spend(this.steps.length);
    return this.steps.filter(
      ({ edit: { match } }) => match.kind === 'directory' && matchesAny(match.dirs, dir),
    );
  }

  /** A fork's rule has an edit for each of very many blocks, and all but a few are ruled out by their plain names. */
  private forName(target: DeclaredBlock): Step[] {
    const steps = this.forType(target);
    this.budget.spend(steps.length * NAME_LOOKUP);
    return steps.filter(({ plainNames }) => plainNames?.has(target.name) ?? true);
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
