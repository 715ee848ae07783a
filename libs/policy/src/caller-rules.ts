import { resolveParams } from '@forkless/engine';
import type { PolicyRule, RuleEntry, RulesetContent } from '@forkless/model';
import type { Host } from './hosts';
import { configureRule, unknownRule } from './library';
import type { CallerRequest, OrganizationPolicy } from './model';
import { unknownName } from './nearest';
import { PolicyRefusal } from './refusal';
import { otherVersions, reaches } from './rule-scope';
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
    if (reaches(rule, request)) asked.add(rule.definition.id);
    if (rules.some((held) => standsFor(held, rule, request))) return;
    if (!ruleset && host.kind === 'organization') assertPermitted(organization, rule.definition.id, request);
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
function standsFor(held: GatheredRule, wanted: GatheredRule, request: CallerRequest): boolean {
  if (held.definition.id !== wanted.definition.id || !reaches(held, request)) return false;
  const values = ({ definition, params }: GatheredRule) => JSON.stringify(resolveParams(definition, params));
  const takesAnyParams = wanted.origin === 'url' && Object.keys(wanted.params).length === 0;
  if (takesAnyParams) return true;
  // A limit on versions can keep a rule from a vendored module that the wanted one reaches.
  const scope = ({ modules, versions }: GatheredRule) => JSON.stringify([modules, versions]);
  return (held.versions === undefined || scope(held) === scope(wanted)) && values(held) === values(wanted);
}

/** A ruleset needs no leave: an admin wrote it, so it is part of what the organization configured. */
function assertPermitted({ slug, baseline }: OrganizationPolicy, id: string, request: CallerRequest): void {
  const permitted = baseline?.frozen.callerRules ?? 'none';
  if (permitted === 'any' || (permitted !== 'none' && permitted.includes(id))) return;
  const rest = permitted === 'none' || permitted.length === 0 ? 'none' : `only ${permitted.join(', ')}`;
  const held = baseline?.frozen.rules.filter(({ definition }) => definition.id === id) ?? [];
  const limit = otherVersions(held, request);
  const note = limit ? ` The Baseline applies it to ${limit}, and this is ${request.version}.` : '';
  throw new PolicyRefusal(
    'not_allowed',
    `The '${slug}' host does not permit adding the rule '${id}' (it permits ${rest}).${note} Remove it from the source, or ask an admin to put it in a ruleset or in the Baseline's caller_rules.`,
    'rules',
  );
}
