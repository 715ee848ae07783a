import { codeKey } from '@forkless/hcl';
import { globsOverlap } from '../glob';
import type { RuleUse } from '../model/patch';
import type { ListEntry } from '../operations/change-list';
import { type Path, related, samePath } from '../paths';
import type { Action } from '../rules/action';
import { type CompiledEdit, compileRule } from '../rules/compile-rule';

/** What the operations without a path can change. */
const PLACES: Partial<Record<Action['op'], readonly Path[number][]>> = {
  add_block: [],
  require: ['precondition', 'postcondition', 'validation'],
  relax_version: ['required_providers'],
  require_provider: ['required_providers'],
};

const overlap = (a: ListEntry, b: ListEntry): boolean =>
  a.path && b.path ? related(a.path, b.path) : a.key === b.key;

function mayDoTheSame(own: CompiledEdit, other: CompiledEdit): boolean {
  const { kind, labels } = other.match;
  if (
    own.match.kind !== kind ||
    !labels.some((glob) => own.match.labels.some((label) => globsOverlap(glob, label)))
  )
    return false;
  const [ours, theirs] = [own.action, other.action];
  if (!('path' in ours) || ours.path.length === 0) return true;
  if (!('path' in theirs)) return PLACES[theirs.op]?.some((name) => ours.path.includes(name)) ?? true;
  if (!related(ours.path, theirs.path)) return false;
  if (ours.op === 'set' && samePath(ours.path, theirs.path)) {
    if (theirs.op === 'remove') return false;
    if (theirs.op === 'set' && !other.readsBlock) return codeKey(ours.code) === codeKey(theirs.code);
  }
  if (!('entries' in ours && 'entries' in theirs) || other.readsBlock) return true;
  return ours.entries.some((a) => theirs.entries.some((b) => overlap(a, b)));
}

/** Tells, by the definitions alone, the numbers of this rule's edits that another rule could make. */
export function editsInCommon(rule: RuleUse): (other: RuleUse) => number[] {
  const { edits } = compileRule(rule);
  return (other) => {
    const others = compileRule(other).edits;
    return edits.filter((own) => others.some((each) => mayDoTheSame(own, each))).map(({ number }) => number);
  };
}
