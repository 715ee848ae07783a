import { linesOf, readable } from '@forkless/hcl';
import type { Change, RuleResult } from '../model/outcomes';
import { addressOf } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import type { Edited } from '../operations/edited';
import { findAll } from '../operations/site';
import type { Path } from '../paths';
import type { CompiledRule } from '../rules/compile-rule';

const MAX_ACTION_LENGTH = 2_000;
const MAX_REASONS = 3;

/** What one rule has done across the package. */
export class Ledger {
  readonly edits: Edited[] = [];
  readonly dirs = new Set<string>();
  readonly failures = new Set<string>();
  readonly conflicts = new Set<string>();
  /** It has passed a limit on size, so none of its edits is tried again. */
  stopped = false;

  constructor(readonly rule: CompiledRule) {}

  fail(block: TopBlock, why: string): void {
    this.failures.add(`${addressOf(block.block)} in ${block.file}: ${why}.`);
  }

  /** Call it once the files are rendered. */
  result(): RuleResult {
    const { id, fault } = this.rule;
    const known = { rule: id, changes: this.edits.map(toChange), appliesIn: [...this.dirs].sort() };
    if (fault) return { ...known, ...fault };
    if (this.conflicts.size > 0)
      return { ...known, outcome: 'conflict', message: summary([...this.conflicts]) };
    if (this.failures.size > 0) {
      return {
        ...known,
        outcome: 'failed',
        message: `Rule "${id}" cannot be applied to ${summary([...this.failures])}`,
      };
    }
    if (this.edits.length > 0) return { ...known, outcome: 'enforced' };
    return { ...known, outcome: this.dirs.size > 0 ? 'already_satisfied' : 'not_applicable' };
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
