import { isHostUsable, type OrganizationPolicy, REGISTRY_LABEL } from '@forkless/policy';

/** The label of the host on which a source may add a rule. As in a preview, the organization's own comes first. */
export function sourceHost(
  policy: OrganizationPolicy,
  slug: string,
  ruleId: string,
): { label: string; warning?: string } {
  const permitted = policy.baseline?.frozen.callerRules ?? 'none';
  if (permitted === 'any' || (permitted !== 'none' && permitted.includes(ruleId))) return { label: slug };
  if (isHostUsable(policy, 'registry')) return { label: REGISTRY_LABEL };
  return {
    label: slug,
    warning: `The Baseline lets no source add this rule, so the source line is refused until ${ruleId} is among its caller_rules. Or use the Baseline entry, or a ruleset.`,
  };
}
