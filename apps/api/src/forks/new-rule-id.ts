import type { ModuleAddress } from '@forkless/model';
import { findTarget, type OrganizationPolicy } from '@forkless/policy';
import { invalid } from '../core';

/** An id under which the organization could save a new rule: the one that is wanted, or one after the module. */
export function newRuleId(
  policy: OrganizationPolicy,
  wanted: string | undefined,
  { name }: ModuleAddress,
): string {
  const holderOf = (id: string) => findTarget(policy, id)?.kind;
  if (wanted !== undefined) {
    const holder = holderOf(wanted);
    if (holder) throw invalid('rule_id', `A ${holder} has the id '${wanted}'. Choose another.`);
    return wanted;
  }
  const plain = `our_${name.toLowerCase().replace(/[^a-z0-9]+/g, '_')}`;
  let id = plain;
  for (let number = 2; holderOf(id); number++) id = `${plain}_${number}`;
  return id;
}
