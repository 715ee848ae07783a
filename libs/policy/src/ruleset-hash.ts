import { createHash } from 'node:crypto';
import type { RulesetContent } from '@forkless/model';

/** Of what the ruleset does: a new description makes no installed module stale. */
export function rulesetHash({
  rules,
  disable,
  control_mode: mode,
  fix,
  control_overrides: overrides = [],
}: RulesetContent): string {
  const settings = mode || fix || overrides.length > 0 ? [mode, fix ?? false, overrides] : [];
  return createHash('sha256')
    .update(JSON.stringify([rules, disable, ...settings]))
    .digest('hex')
    .slice(0, 16);
}
