import type { BodyOf, startOrgPreview } from '@forkless/contracts';
import type { ResolvedPolicy } from '@forkless/model';
import {
  type CallerRequest,
  isHostUsable,
  type OrganizationPolicy,
  PolicyRefusal,
  REGISTRY_LABEL,
  resolvePolicy,
} from '@forkless/policy';
import { invalid } from '../core';

/** The policy that a preview tries, which may hold what no download gets yet. */
export interface Trial {
  /** What downloads get. */
  readonly live: OrganizationPolicy;
  readonly tried: OrganizationPolicy;
  readonly request: Omit<BodyOf<typeof startOrgPreview>, 'baseline' | 'rule_yaml' | 'ruleset_content'>;
  /** Those of whoever previews. */
  readonly teams?: readonly string[];
  /** What sets `tried` apart from `live`, and what the user can do about it. */
  readonly difference?: string;
}

/** The organization's own host comes first, since its members' clients are set up for it. */
function labelsFor({ tried, request: { framework } }: Trial): string[] {
  if (framework) return [framework];
  return [...(tried.slug ? [tried.slug] : []), ...(isHostUsable(tried, 'registry') ? [REGISTRY_LABEL] : [])];
}

/** Rules that a download refuses are built all the same where they can be, so that their outcomes show why. */
function policyOn(organization: OrganizationPolicy, label: string, request: CallerRequest): ResolvedPolicy {
  const question = { organization, label, request, now: new Date() };
  try {
    return resolvePolicy({ ...question, purpose: 'download' });
  } catch (error) {
    if (!(error instanceof PolicyRefusal && error.field === 'rules')) throw error;
    return resolvePolicy({ ...question, purpose: 'preview' });
  }
}

/** The first host that takes the request, and what it gives. Throws the last host's refusal. */
export function resolveTrial(
  trial: Trial,
  module: string,
  version: string,
): { label: string; policy: ResolvedPolicy } {
  const { rules, ruleset = null, disable, controls, mode, fix, params } = trial.request;
  const request = {
    module,
    version,
    rules,
    ruleset,
    disable,
    controls,
    mode,
    fix,
    params,
    teams: trial.teams,
  };
  let refusal: PolicyRefusal | undefined;
  for (const label of labelsFor(trial)) {
    try {
      return { label, policy: policyOn(trial.tried, label, request) };
    } catch (error) {
      if (!(error instanceof PolicyRefusal)) throw error;
      refusal = error;
    }
  }
  throw refusal?.field ? invalid(refusal.field, refusal.message) : refusal;
}
