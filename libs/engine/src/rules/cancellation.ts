import { parseExpression, sourceOf } from '@forkless/hcl';
import { isMetaArgument } from '../module/language-schema';
import { isIgnoreList, listEntry, type ListEntry } from '../operations/change-list';
import { formatPath, IGNORE_CHANGES, related, type Path } from '../paths';
import type { Action } from './action';
import type { CompiledEdit } from './compile-rule';

/** The entries in the code of an `ignore_changes`. What is no list counts as `all`. */
export function ignoreEntries(code: string): ListEntry[] {
  const list = parseExpression(code);
  const codes = list.kind === 'tuple' ? list.items.map((item) => sourceOf({ text: code }, item)) : ['all'];
  return codes.map((each) => listEntry(IGNORE_CHANGES, each === '"*"' ? 'all' : each));
}

export function ignoredBy(action: Action): readonly ListEntry[] {
  if (action.op === 'list_add' && isIgnoreList(action.path)) return action.entries;
  if (action.op === 'add_nested') {
    const { code, syntax } = action.block;
    const lists = syntax.body.attributes.filter(({ name }) => isIgnoreList([...action.path, name]));
    return lists.flatMap(({ value }) => ignoreEntries(sourceOf({ text: code }, value)));
  }
  return action.op === 'set' && isIgnoreList(action.path) ? ignoreEntries(action.code) : [];
}

/** What an edit changes of a real resource, and so what `ignore_changes` can keep from it. */
export function changedPath({ match, action }: CompiledEdit): Path | undefined {
  const path = match.kind === 'resource' && 'path' in action ? action.path : [];
  return path[0] === undefined || isMetaArgument(path[0]) ? undefined : path;
}

/** The entry that keeps a change from a resource that exists: one for its path, a parent or a child. */
export const entryHiding = (changed: Path, entries: readonly ListEntry[]): ListEntry | undefined =>
  entries.find(({ key, path }) => key === 'all' || (path !== undefined && related(path, changed)));

/** Why `ignoring` would leave `writing` without effect on a block that gets both. */
export function cancellation(writing: CompiledEdit, ignoring: CompiledEdit): string | undefined {
  const path = changedPath(writing);
  const entry = path && entryHiding(path, ignoredBy(ignoring.action));
  return entry && `one changes ${formatPath(path)} and the other ignores changes to ${entry.code}`;
}
