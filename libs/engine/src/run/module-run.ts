import { HclSyntaxError, parse } from '@forkless/hcl';
import { EditError, SizeError } from '../errors';
import type { Warning } from '../model/outcomes';
import type { ProviderSchemas } from '../model/provider-schemas';
import { ModuleDir } from '../module/module-dir';
import { NativeFile } from '../module/native-file';
import type { DeclaredBlock } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import { blockKey, type NewBlock } from '../operations/add-blocks';
import type { Edited } from '../operations/edited';
import { expectsCode } from '../rules/compile-rule';
import { applyEdit, type Workplace } from './apply-action';
import { BlockAdder } from './block-adder';
import { factsOf, passesGuards } from './block-facts';
import { reportCancelledChanges } from './cancelled-changes';
import type { RuleIndex, Step } from './rule-index';
import { ATTEMPT, WorkLimitError } from './work-budget';

const MAX_PASSES = 12;
/** What each change takes in a report, beside its text. */
const RECORD = 20;
const MODULE_WIDE = new Set(['replace_ref', 'require_provider']);
const ONCE_A_BLOCK = new Set(['add_block', 'require']);

export interface Applied {
  readonly step: Step;
  readonly edited: Edited;
}

/**
 * Runs the rules on one module until none has anything left to do: one rule's change may give another work,
 * and a second run over the result must find none.
 */
export class ModuleRun implements Workplace {
  readonly adder: BlockAdder;
  readonly applied: Applied[] = [];
  /** Only the last pass's count: a later change may clear the way. */
  private failures: { step: Step; target: DeclaredBlock; why: string }[] = [];
  private readonly matched = new Map<DeclaredBlock, Set<Step>>();
  /** Each block's growth when it was last counted. */
  private readonly counted = new Map<TopBlock, number>();

  constructor(
    readonly module: ModuleDir,
    private readonly index: RuleIndex,
    readonly schemas: ProviderSchemas,
    readonly warn: (warning: Warning) => void,
  ) {
    this.adder = new BlockAdder(module, (block) => this.settledKey(block));
  }

  run(): void {
    try {
      for (const step of this.index.ofDirectory(this.module.dir)) this.addToDirectory(step);
      this.report(this.settle(() => true));
    } catch (error) {
      if (!(error instanceof WorkLimitError)) throw error;
      this.index.stopAll(error);
    }
  }

  spend(work: number): void {
    this.index.budget.spend(work);
  }

  private addToDirectory(step: Step): void {
    const { edit, ledger } = step;
    const { dir } = this.module;
    for (const block of edit.action.op === 'add_block' && !ledger.stopped ? edit.action.blocks : []) {
      try {
        const added = this.adder.add(undefined, block, edit.required === true);
        this.record(
          step,
          added.map((top) => ({ block: top, action: 'added the block' })),
        );
        ledger.tallyOf(edit).matched.add(dir);
        ledger.dirs.add(dir);
      } catch (error) {
        if (!(error instanceof EditError)) throw error;
        ledger.fail(dir === '.' ? 'the root' : dir, error.message, edit);
      }
    }
  }

  private report(unsettled: readonly Applied[]): void {
    for (const { step, edited } of this.applied) step.ledger.edits.push(edited);
    for (const [target, steps] of this.matched) {
      for (const { ledger } of steps) ledger.dirs.add(this.module.dir);
      if (!target.base.removed) reportCancelledChanges(target, [...steps], this.warn);
    }
    for (const { step, target, why } of this.failures) step.ledger.fail(target.base, why, step.edit);
    const ids = [...new Set(unsettled.map(({ step }) => `"${step.ledger.rule.id}"`))].join(' and ');
    for (const { step, edited } of unsettled) {
      step.ledger.fail(
        edited.block,
        `the edits of ${ids} never settle: they undo each other, or match what they add. Narrow them with "match" or "when"`,
      );
    }
  }

  /** Returns the changes of the last pass, if there was no end to them. */
  private settle(include: (step: Step) => boolean): Applied[] {
    let last: Applied[] = [];
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const work = this.index
        .matches(this.module.dir, this.module.targets)
        .filter(({ step }) => include(step));
      const before = this.applied.length;
      this.failures = [];
      for (const { step, target } of work) if (step.edit.action.op !== 'require') this.apply(step, target);
      // Conditions quote arguments, so they wait until those are final.
      if (this.applied.length === before) {
        for (const { step, target } of work) if (step.edit.action.op === 'require') this.apply(step, target);
      }
      last = this.applied.slice(before);
      if (last.length === 0) break;
    }
    return last;
  }

  private apply(step: Step, target: DeclaredBlock): void {
    const { edit, ledger } = step;
    const tally = ledger.tallyOf(edit);
    // Other rules go on to change what these edits wrote, so they would not know it again.
    const isOnce = edit.verbatim || expectsCode(edit.action) || edit.action.op === 'add_nested';
    if (
      ledger.stopped ||
      target.base.removed ||
      (ONCE_A_BLOCK.has(edit.action.op) && this.matched.get(target)?.has(step)) ||
      (isOnce && target.layers.every((layer) => tally.tried.has(layer)))
    )
      return;
    if (!passesGuards(edit, target, this.schemas)) {
      tally.isGuarded = true;
      return;
    }
    try {
      if (edit.readsArguments) for (const { growth } of target.layers) this.index.budget.spendOnGrown(growth);
      const edits = applyEdit(
        edit,
        edit.actionFor(() => factsOf(target)),
        target,
        this,
      );
      this.record(step, edits ?? []);
      if (isOnce && (edits || edit.action.op === 'remove'))
        for (const layer of target.layers) tally.tried.add(layer);
      if (!edits) return;
      this.matched.set(target, (this.matched.get(target) ?? new Set()).add(step));
      tally.matched.add(target.base);
    } catch (error) {
      if (!(error instanceof EditError || error instanceof HclSyntaxError)) throw error;
      const why =
        error instanceof EditError
          ? error.message
          : `the result would not parse (${error.reason}). Simplify the rule's HCL`;
      ledger.stopped = error instanceof SizeError || error.cause instanceof SizeError;
      if (ledger.stopped) ledger.fail(target.base, why, edit);
      else this.failures.push({ step, target, why });
    }
  }

  private record(step: Step, edits: readonly Edited[]): void {
    const { budget } = this.index;
    budget.spend(this.costOf(step, edits));
    for (const edited of edits) {
      budget.spendOnGrown(edited.block.growth);
      budget.write(this.lengthWritten(edited));
    }
    for (const edited of edits) this.applied.push({ step, edited });
    step.ledger.tallyOf(step.edit).changes += edits.length;
  }

  /** An edit that replaces a value makes its block no longer, but the record of it is output too. */
  private lengthWritten({ block, action }: Edited): number {
    const grown = block.growth - (this.counted.get(block) ?? 0);
    this.counted.set(block, block.growth);
    return Math.max(grown, RECORD + action.length + block.file.length + block.block.labels.join().length);
  }

  private costOf({ edit: { action } }: Step, edits: readonly Edited[]): number {
    const parsed = edits.reduce((sum, { block }) => sum + block.doc.text.length * Number(block.edited), 0);
    const scansModule = edits.some(({ block }) => block.removed) || MODULE_WIDE.has(action.op);
    return (
      parsed +
      ('entries' in action ? action.entries.length * ATTEMPT : 0) +
      (scansModule ? this.module.size * 10 : 0)
    );
  }

  /** In a module that was patched before, an added block bears the other rules' edits. */
  private settledKey({ code }: NewBlock): string | undefined {
    const file = new NativeFile(parse(`${code}\n`, 'main.tf'));
    const scratch = new ModuleRun(
      new ModuleDir(this.module.dir, [file], this.module.schemas),
      this.index.forTrial(),
      this.schemas,
      () => undefined,
    );
    scratch.settle(({ edit }) => edit.action.op !== 'add_block');
    const [top] = file.blocks;
    return top && blockKey(top.doc, top.block);
  }
}
