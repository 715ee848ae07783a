import { linesOf, readable } from '@forkless/hcl';
import type { Change, Problem, RuleResult } from '../model/outcomes';
import { addressOf } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import { misfit } from '../operations/clash';
import type { Edited } from '../operations/edited';
import { findAll } from '../operations/site';
import type { Path } from '../paths';
import type { CompiledEdit, CompiledRule } from '../rules/compile-rule';
import { isRemoval, matchInWords } from './required-edits';

const MAX_ACTION_LENGTH = 2_000;
const MAX_REASONS = 3;

/** What one edit has done. Where two clients read a block, it counts once. */
class EditTally {
  readonly matched = new Set<TopBlock | string>();
  /** For an edit that runs once on a block. */
  readonly tried = new Set<TopBlock>();
  changes = 0;
  /** Its `when` or `unless` left a block out. */
  isGuarded = false;
}

/** What one rule has done across the package. */
export class Ledger {
  readonly edits: Edited[] = [];
  readonly fileChanges: Change[] = [];
  readonly dirs = new Set<string>();
  readonly conflicts = new Set<string>();
  /** It has passed a limit on size, so none of its edits is tried again. */
  stopped = false;
  private readonly problems = new Map<string, Problem>();
  private readonly tallies: ReadonlyMap<CompiledEdit, EditTally>;

  constructor(readonly rule: CompiledRule) {
    this.tallies = new Map(rule.edits.map((edit) => [edit, new EditTally()]));
  }

  tallyOf(edit: CompiledEdit): EditTally {
    return this.tallies.get(edit) ?? new EditTally();
  }

  fail(place: TopBlock | string, why: string, edit?: CompiledEdit): void {
    const where = typeof place === 'string' ? place : `${addressOf(place.block)} in ${place.file}`;
    this.problems.set(`${edit?.number} ${where} ${why}`, { edit: edit?.number, where, why });
  }

  /** Call it once every edit has run. */
  requireMatches(): void {
    const failed = this.failedEdits();
    for (const [edit, { matched, tried }] of this.stopped ? [] : this.tallies) {
      if (edit.required && matched.size + tried.size === 0 && !failed.has(edit.number) && !isRemoval(edit))
        this.fail(
          matchInWords(edit.match),
          misfit(`edit ${edit.number} is required, and matches nothing`).message,
          edit,
        );
    }
  }

  private failedEdits(): Set<number | undefined> {
    return new Set([...this.problems.values()].map(({ edit }) => edit));
  }

  /** Call it once the files are rendered. */
  result(): RuleResult {
    const { id, fault } = this.rule;
    const changes = [...this.fileChanges, ...this.edits.map(toChange)];
    const problems = [...this.problems.values()];
    const failed = this.failedEdits();
    const edits = [...this.tallies].map(([{ number, required }, { matched, changes, isGuarded }]) => ({
      edit: number,
      matches: matched.size,
      changes,
      mayMiss: required === false || isGuarded,
      failed: failed.has(number),
    }));
    const known = { rule: id, changes, appliesIn: [...this.dirs].sort(), edits, problems };
    if (fault) return { ...known, ...fault };
    if (this.conflicts.size > 0)
      return { ...known, outcome: 'conflict', message: summary([...this.conflicts]) };
    if (problems.length > 0) {
      const reasons = new Set(problems.map(({ where, why }) => `${where}: ${why}.`));
      return {
        ...known,
        outcome: 'failed',
        message: `Rule "${id}" cannot be applied to ${summary([...reasons])}`,
      };
    }
    if (changes.length > 0) return { ...known, outcome: 'enforced' };
    // A required edit gets here without a match only if what it removes is gone.
    const isSatisfied = this.dirs.size > 0 || this.rule.edits.some(({ required }) => required);
    return { ...known, outcome: isSatisfied ? 'already_satisfied' : 'not_applicable' };
  }
}

function summary(reasons: readonly string[]): string {
  const more = reasons.length - MAX_REASONS;
  return reasons.slice(0, MAX_REASONS).join(' Also: ') + (more > 0 ? ` And ${more} more.` : '');
}

export function toChange({ block, action, path = [] }: Edited): Change {
  return {
    file: block.file,
    address: addressOf(block.block),
    line: block.line + (block.removed || block.file.endsWith('.json') ? 0 : linesDownTo(block, path)),
    action: readable(action.length > MAX_ACTION_LENGTH ? `${action.slice(0, MAX_ACTION_LENGTH)}...` : action),
  };
}

function linesDownTo({ doc, block }: TopBlock, path: Path): number {
  const deepest = path.map((_, i) => findAll(block, path.slice(0, i + 1)).at(-1)).findLast(Boolean) ?? block;
  return doc.text.slice(linesOf(doc, block).start, deepest.start).split('\n').length - 1;
}
