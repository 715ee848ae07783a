import { globsOverlap } from '../glob';
import type { RuleUse } from '../model/patch';
import { related } from '../paths';
import { type CompiledEdit, compileRule } from '../rules/compile-rule';

function mayDoTheSame(own: CompiledEdit, other: CompiledEdit): boolean {
  const { kind, labels } = other.match;
  if (
    own.match.kind !== kind ||
    !labels.some((glob) => own.match.labels.some((label) => globsOverlap(glob, label)))
  )
    return false;
  if (!('path' in own.action) || own.action.path.length === 0) return true;
  return 'path' in other.action
    ? related(own.action.path, other.action.path)
    : other.action.op !== 'add_block';
}

/** Tells, by the definitions alone, the numbers of this rule's edits that another rule could make. */
export function editsInCommon(rule: RuleUse): (other: RuleUse) => number[] {
  const { edits } = compileRule(rule);
  return (other) => {
    const others = compileRule(other).edits;
    return edits.filter((own) => others.some((each) => mayDoTheSame(own, each))).map(({ number }) => number);
  };
}
