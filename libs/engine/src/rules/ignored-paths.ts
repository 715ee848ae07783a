import { parseExpression } from '@forkless/hcl';
import type { RuleUse } from '../model/patch';
import { isIgnoreList, listEntry } from '../operations/change-list';
import { IGNORE_CHANGES } from '../paths';
import type { Action } from './action';
import { compileRule } from './compile-rule';

/** What a rule puts in `ignore_changes`, by globs on the resource type. The path `all` stands for everything. */
export function ignoredPaths(rule: RuleUse): { types: string[]; paths: string[] }[] {
  return compileRule(rule).edits.flatMap(({ match, action }) => {
    const paths = match.kind === 'resource' ? ignoredBy(action) : [];
    return paths.length === 0 ? [] : [{ types: [...match.labels], paths }];
  });
}

function ignoredBy(action: Action): string[] {
  if (action.op === 'list_add' && isIgnoreList(action.path)) return action.entries.map(({ key }) => key);
  if (action.op !== 'set' || !isIgnoreList(action.path)) return [];
  const list = parseExpression(action.code);
  if (list.kind !== 'tuple') return ['all'];
  return list.items.map(({ start, end }) => listEntry(IGNORE_CHANGES, action.code.slice(start, end)).key);
}
