import type { BodyOf, startOrgPreview } from '@forkless/contracts';
import { type FrozenBaseline, type Library, type OrganizationPolicy, rulesetHash } from '@forkless/policy';
import { readOwnRule, requireRule } from '../own-rules/read-own-rule';
import type { Trial } from './trial';

type Request = BodyOf<typeof startOrgPreview>;

/** What messages call a ruleset that has no name yet. */
const UNNAMED_RULESET = 'unsaved';

/** Lays what the request brings unsaved over the organization's policy. */
export function organizationTrial(
  live: OrganizationPolicy,
  request: Request,
  baselineWith: (library: Library) => FrozenBaseline | null,
): Trial {
  const ownRules = new Map(live.library.ownRules);
  const rules = [...request.rules];
  if (request.rule_yaml !== undefined) {
    const unsaved = requireRule(readOwnRule(live.library, request.rule_yaml), 'rule_yaml');
    ownRules.set(unsaved.id, unsaved);
    if (!rules.some(({ rule }) => rule === unsaved.id)) rules.push({ rule: unsaved.id });
  }
  const content = request.ruleset_content;
  const ruleset = request.ruleset ?? (content && UNNAMED_RULESET);
  const rulesets = ruleset && content ? new Map(live.rulesets).set(ruleset, content) : live.rulesets;
  const library = { ...live.library, ownRules };
  return {
    live,
    tried: { ...live, library, rulesets, baseline: baselineWith(library) },
    request: { ...request, rules, ruleset },
    difference: differenceOf(live, { ...request, ruleset }),
  };
}

function differenceOf(live: OrganizationPolicy, request: Request): string | undefined {
  const { baseline, rule_yaml: yaml, ruleset = '', ruleset_content: content } = request;
  if (baseline === 'draft')
    return 'This preview is of the draft, which no download receives until it is Enforced.';
  if (baseline === 'none' && live.baseline)
    return 'A download receives the Enforced Baseline, which this preview leaves out.';
  if (yaml !== undefined) return 'Save the rule to get a source line for it.';
  const saved = live.rulesets.get(ruleset);
  const isUnsaved = content && (!saved || rulesetHash(saved) !== rulesetHash(content));
  return isUnsaved ? 'Save the ruleset to get its source line.' : undefined;
}
