import type { CompiledEdit, Match } from '../rules/compile-rule';

/** What it removes being gone, such an edit is satisfied with no match. A module need have no `locals` or `terraform`. */
export function isRemoval({ action, match }: CompiledEdit): boolean {
  if (action.op === 'remove') return action.path.length === 0 || ['locals', 'terraform'].includes(match.kind);
  return action.op === 'remove_file' || action.op === 'remove_provider';
}

/** As in `resource aws_sqs_queue.this in modules/queue`. */
export function matchInWords({ kind, labels, names, dirs }: Match): string {
  const given = [labels, names].map((globs) => globs.join(' or ')).filter((words) => words !== '*');
  const dir = dirs.map((glob) => (glob === '.' ? 'the root' : glob)).join(' or ');
  if (kind === 'directory') return dir;
  return [kind, given.join('.'), dir === '*' ? '' : `in ${dir}`].filter(Boolean).join(' ');
}
