import { createHash } from 'node:crypto';
import type { RulesetContent } from '@forkless/model';

/** Of what the ruleset does: a new description makes no installed module stale. */
export function rulesetHash({ rules, disable }: RulesetContent): string {
  return createHash('sha256')
    .update(JSON.stringify([rules, disable]))
    .digest('hex')
    .slice(0, 16);
}
