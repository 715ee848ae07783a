import type { Incompleteness } from '../plan';
import { childKey } from './addresses';
import type { Configuration } from './configuration';
import type { Instance } from './instances';
import { isJsonObject, listAt, own, type JsonObject } from './json';

interface Evidence {
  readonly configuration: Configuration;
  readonly changes: readonly Instance[];
  /** In the state, and not among the changes. */
  readonly untouched: readonly Instance[];
  /** Whether the source can switch a block off in a way that `configuration` does not show. */
  readonly hasSwitch: (moduleKey: string, address: string) => boolean;
}

export function incompletenessOf(plan: JsonObject, evidence: Evidence): Incompleteness[] {
  if (plan.errored === true) return ['errored'];
  if (listAt(plan.deferred_changes, 'deferred_changes').length > 0) return ['deferred'];
  // OpenTofu, and Terraform before 1.8, do not say whether a plan is complete.
  const isComplete = typeof plan.complete === 'boolean' ? plan.complete : !leavesOut(plan, evidence);
  return isComplete ? [] : ['targeted'];
}

/** A whole plan has a change, if only a no-op, for all that the state holds or the code surely makes. */
function leavesOut(plan: JsonObject, evidence: Evidence): boolean {
  const { changes, untouched, configuration } = evidence;
  if (untouched.some(({ isData }) => !isData)) return true;
  const isDestroy = changes.length > 0 && changes.every(({ after }) => !after);
  if (isDestroy) return false;
  const outputs = configuration.modules.get('')?.outputs;
  const lacksOutput = Object.keys(isJsonObject(outputs) ? outputs : {}).some(
    (name) => !own(plan.output_changes, name),
  );
  // The conditions of a block that has no instances pass. Those of one that was never reached are unknown.
  const skipsCheck = listAt(plan.checks, 'checks').some(
    (check) => own(check, 'status') === 'unknown' && !own(check, 'instances'),
  );
  return lacksOutput || skipsCheck || lacksResource(evidence);
}

function lacksResource({ configuration, changes, hasSwitch }: Evidence): boolean {
  const made = changes.filter(({ after }) => after);
  const planned = new Set(made.map(({ moduleKey, block }) => `${moduleKey} ${block}`));
  /** Modules that surely have an instance, or that have one unless a call on the way is switched off. */
  const modules = new Map(
    ['', ...made.map(({ moduleKey }) => moduleKey)].map((key) => [key, () => true as boolean]),
  );
  for (const [key, isMade] of modules) {
    for (const [address, block] of configuration.modules.get(key)?.blocks ?? []) {
      if (!hasInstances(block)) continue;
      const isOn = () => isMade() && !hasSwitch(key, address);
      const child = address.startsWith('module.') && childKey(key, address.slice('module.'.length));
      if (child && !modules.has(child)) modules.set(child, isOn);
      if (block.mode === 'managed' && !planned.has(`${key} ${address}`) && isOn()) return true;
    }
  }
  return false;
}

function hasInstances({ count_expression: count, for_each_expression: forEach }: JsonObject): boolean {
  if (count) return Number(own(count, 'constant_value')) > 0;
  return !forEach || Object.keys(own(forEach, 'constant_value') ?? {}).length > 0;
}
