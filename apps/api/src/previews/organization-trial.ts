import type { BodyOf, startOrgPreview } from '@forkless/contracts';
import { type FrozenBaseline, type Library, type OrganizationPolicy, rulesetHash } from '@forkless/policy';
import { OWN_CONTROL, OWN_RULE } from '../own-rules/own-kinds';
import { readDefinition, requireDefinition } from '../own-rules/read-definition';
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
  let { library } = live;
  const [rules, controls] = [[...request.rules], [...(request.controls ?? [])]];
  if (request.rule_yaml !== undefined) {
    const unsaved = requireDefinition(readDefinition(OWN_RULE, live, request.rule_yaml), 'rule_yaml');
    library = OWN_RULE.addTo(library, unsaved);
    if (!rules.some(({ rule }) => rule === unsaved.id)) rules.push({ rule: unsaved.id });
  }
  if (request.control_yaml !== undefined) {
    const reading = readDefinition(OWN_CONTROL, { ...live, library }, request.control_yaml);
    const unsaved = requireDefinition(reading, 'control_yaml');
    library = OWN_CONTROL.addTo(library, unsaved);
    controls.push(unsaved.id);
  }
  const content = request.ruleset_content;
  const ruleset = request.ruleset ?? (content && UNNAMED_RULESET);
  const rulesets = ruleset && content ? new Map(live.rulesets).set(ruleset, content) : live.rulesets;
  return {
    live,
    tried: { ...live, library, rulesets, baseline: baselineWith(library) },
    request: { ...request, rules, controls, ruleset },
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
  if (request.control_yaml !== undefined)
    return 'A download receives a control once the Baseline requires it.';
  const saved = live.rulesets.get(ruleset);
  const isUnsaved = content && (!saved || rulesetHash(saved) !== rulesetHash(content));
  return isUnsaved ? 'Save the ruleset to get its source line.' : undefined;
}
