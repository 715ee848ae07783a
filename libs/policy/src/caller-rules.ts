import { resolveParams } from '@forkless/engine';
import type { PolicyRule, RuleEntry, RulesetContent } from '@forkless/model';
import type { Host } from './hosts';
import { configureRule, covers, unknownRule } from './library';
import type { CallerRequest, OrganizationPolicy } from './model';
import { unknownName } from './nearest';
import { PolicyRefusal } from './refusal';
import { rulesetHash } from './ruleset-hash';

export type GatheredRule = Omit<PolicyRule, 'leftOut'>;

export interface Gathered {
  /** The Baseline's rules, then the caller's that add something. */
  readonly rules: readonly GatheredRule[];
  /** Every rule that the caller asked for on this module, whether or not the Baseline has it too. */
  readonly asked: ReadonlySet<string>;
  readonly disable: readonly string[];
}

export function gatherRules(organization: OrganizationPolicy, host: Host, request: CallerRequest): Gathered {
  const { library, baseline } = organization;
  const content = request.ruleset === null ? undefined : findRuleset(organization, request.ruleset);
  const rules: GatheredRule[] = (baseline?.frozen.rules ?? []).map((rule) => ({
    ...rule,
    origin: 'baseline',
    ruleset: null,
  }));
  const asked = new Set<string>();

  const add = (entry: RuleEntry, ruleset: PolicyRule['ruleset']): void => {
    const configured = configureRule(library, entry);
    if (!configured) throw new PolicyRefusal('invalid_request', unknownRule(library, entry.rule), 'rules');
    const rule: GatheredRule = { ...configured, origin: ruleset ? 'ruleset' : 'url', ruleset };
    if (covers(rule.modules, request.module)) asked.add(rule.definition.id);
    if (rules.some((held) => standsFor(held, rule, request.module))) return;
    if (!ruleset && host.kind === 'organization') assertPermitted(organization, rule.definition.id);
    rules.push(rule);
  };

  if (content && request.ruleset !== null) {
    const ruleset = { name: request.ruleset, contentHash: rulesetHash(content) };
    for (const entry of content.rules) add(entry, ruleset);
  }
  for (const entry of request.rules) add(entry, null);
  return { rules, asked, disable: [...(content?.disable ?? []), ...request.disable] };
}

function findRuleset({ rulesets }: OrganizationPolicy, name: string): RulesetContent {
  const content = rulesets.get(name);
  if (content) return content;
  const none = 'The organization has no rulesets yet: an admin can make one.';
  throw new PolicyRefusal('invalid_request', unknownName('ruleset', name, rulesets.keys(), none), 'ruleset');
}

/**
 * Whether a rule that is already there does all that the wanted one would. A URL cannot give parameters, so it
 * asks for the rule with any. A ruleset that gives none asks for the defaults.
 */
function standsFor(held: GatheredRule, wanted: GatheredRule, module: string): boolean {
  if (held.definition.id !== wanted.definition.id || !covers(held.modules, module)) return false;
  const values = ({ definition, params }: GatheredRule) => JSON.stringify(resolveParams(definition, params));
  const takesAnyParams = wanted.origin === 'url' && Object.keys(wanted.params).length === 0;
  return takesAnyParams || values(held) === values(wanted);
}

/** A ruleset needs no leave: an admin wrote it, so it is part of what the organization configured. */
function assertPermitted({ slug, baseline }: OrganizationPolicy, id: string): void {
  const permitted = baseline?.frozen.callerRules ?? 'none';
  if (permitted === 'any' || (permitted !== 'none' && permitted.includes(id))) return;
  const rest = permitted === 'none' || permitted.length === 0 ? 'none' : `only ${permitted.join(', ')}`;
  throw new PolicyRefusal(
    'not_allowed',
    `The '${slug}' host does not permit adding the rule '${id}' (it permits ${rest}). Remove it from the source, or ask an admin to put it in a ruleset or in the Baseline's caller_rules.`,
    'rules',
  );
}
