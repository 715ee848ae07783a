import type { Incompleteness } from '../plan';
import { childKey } from './addresses';
import type { Configuration } from './configuration';
import type { Instance } from './instances';
import { listAt, own, type JsonObject } from './json';

interface Evidence {
  readonly configuration: Configuration;
  readonly changes: readonly Instance[];
  /** In the state, and not among the changes. */
  readonly untouched: readonly Instance[];
}

export function incompletenessOf(plan: JsonObject, evidence: Evidence): Incompleteness[] {
  if (plan.errored === true) return ['errored'];
  if (listAt(plan.deferred_changes, 'deferred_changes').length > 0) return ['deferred'];
  // OpenTofu, and Terraform before 1.8, do not say whether a plan is complete.
  const isComplete = typeof plan.complete === 'boolean' ? plan.complete : !leavesOut(evidence);
  return isComplete ? [] : ['targeted'];
}

/** A whole plan has a change, if only a no-op, for all that the state holds or the code surely makes. */
function leavesOut({ configuration, changes, untouched }: Evidence): boolean {
  if (untouched.some(({ isData }) => !isData)) return true;
  const planned = new Set(changes.map(({ moduleKey, block }) => `${moduleKey} ${block}`));
  const made = new Set(['', ...changes.flatMap(({ moduleKey, after }) => (after ? [moduleKey] : []))]);
  for (const key of made) {
    for (const [address, block] of configuration.modules.get(key)?.blocks ?? []) {
      if (!hasInstances(block)) continue;
      if (address.startsWith('module.')) made.add(childKey(key, address.slice('module.'.length)));
      else if (block.mode === 'managed' && !planned.has(`${key} ${address}`)) return true;
    }
  }
  return false;
}

function hasInstances({ count_expression: count, for_each_expression: forEach }: JsonObject): boolean {
  if (count) return Number(own(count, 'constant_value')) > 0;
  return !forEach || Object.keys(own(forEach, 'constant_value') ?? {}).length > 0;
}
