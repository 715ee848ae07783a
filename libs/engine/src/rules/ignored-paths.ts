import type { RuleUse } from '../model/patch';
import { ignoredBy } from './cancellation';
import { compileRule } from './compile-rule';

/** What a rule puts in `ignore_changes`, by globs on the resource type. The path `all` stands for everything. */
export function ignoredPaths(rule: RuleUse): { types: string[]; paths: string[] }[] {
  return compileRule(rule).edits.flatMap(({ match, action }) => {
    const paths = match.kind === 'resource' ? ignoredBy(action).map(({ key }) => key) : [];
    return paths.length === 0 ? [] : [{ types: [...match.labels], paths }];
  });
}
