import { resolveParams } from '@forkless/engine';
import { noticeText, type PolicyControl, type PolicyRule, type ResolvedPolicy } from '@forkless/model';
import { assertModuleAllowed } from './allowed-modules';
import { gatherRules } from './caller-rules';
import { blindedControl, conflictingPairs } from './conflicts';
import { assertGranted } from './controls/assert-granted';
import { resolveControls } from './controls/resolve-controls';
import { type Host, isHostUsable, resolveHost } from './hosts';
import { leftOutDecision } from './left-out';
import { compareText, enforcedLibrary } from './library';
import type { CallerRequest, Catalog, ControlChoice, FrameworkControls, OrganizationPolicy } from './model';
import { PolicyRefusal } from './refusal';
import { reaches } from './rule-scope';

export interface PolicyQuestion {
  readonly organization: OrganizationPolicy;
  /** The host's label. */
  readonly label: string;
  readonly request: CallerRequest;
  readonly now: Date;
  /** A preview goes on past a missing parameter or a conflict, to show it as an outcome. */
  readonly purpose: 'download' | 'preview';
}

/** All that a download receives. Throws a `PolicyRefusal` when it receives nothing. */
export function resolvePolicy({
  organization,
  label,
  request,
  now,
  purpose,
}: PolicyQuestion): ResolvedPolicy {
  const { baseline, slug } = organization;
  const library = enforcedLibrary(organization);
  const host = resolveHost(organization, label);
  if (purpose === 'download' && !isHostUsable(organization, host.kind)) {
    throw new PolicyRefusal(
      'not_allowed',
      `The Baseline confines this organization's tokens to its own host. Change the source's host from '${label}' to '${slug}'.`,
    );
  }
  const notice = organization.notices?.get(request.module)?.get(request.version);
  if (notice?.status === 'withdrawn') throw new PolicyRefusal('withdrawn', noticeText(notice));
  assertModuleAllowed(baseline, request);

  const gathered = gatherRules(organization, host, request);
  const leftOut = leftOutDecision(organization, gathered, request, now);
  const rules = gathered.rules.map((rule) => ({
    ...rule,
    leftOut: leftOut(rule.definition.id, rule.origin === 'baseline').leftOut,
  }));
  const frameworks = frameworksOf(organization, host);
  const controlsUnder = (choice: ControlChoice) =>
    resolveControls({
      catalog: library,
      frameworks: host.kind === 'framework' ? [host.framework] : [],
      choice,
      baseline,
      ruleset: request.ruleset === null ? undefined : organization.rulesets.get(request.ruleset),
      module: request.module,
      teams: request.teams,
    });
  const resolved = controlsUnder(request);
  const required = new Set(resolved.flatMap(({ control, required }) => (required ? control.id : [])));
  const controls = resolved.map(({ control }) => ({
    ...control,
    ...leftOut(control.id, required.has(control.id)),
  }));
  assertGranted(request, controls, () =>
    controlsUnder({ ...request, mode: undefined }).map(({ control }) => control),
  );

  const applied = rules.filter((rule) => !rule.leftOut);
  if (purpose === 'download') assertApplicable(applied.filter((rule) => reaches(rule, request)));
  assertControlsStayInSight(
    library,
    applied,
    controls.filter((control) => required.has(control.id) && !control.leftOut),
  );

  return {
    snapshotId: baseline?.id ?? null,
    rules: rules.sort((a, b) => compareText(a.definition.id, b.definition.id)),
    controls,
    frameworks: frameworks.map(({ label, id, name }) => ({ label, id, name })),
    allowedModules: baseline?.config.allowed_modules ?? null,
    refuseUnpatchedCalls: baseline?.config.refuse_unpatched_calls ?? false,
  };
}

function frameworksOf({ baseline }: OrganizationPolicy, host: Host): FrameworkControls[] {
  const all = [
    ...(baseline?.frozen.frameworks ?? []),
    ...(host.kind === 'framework' ? [host.framework] : []),
  ];
  return [...new Map(all.map((framework) => [framework.label, framework])).values()].sort((a, b) =>
    compareText(a.label, b.label),
  );
}

function describe({ origin, ruleset, definition }: PolicyRule): string {
  if (origin === 'baseline') return `the Baseline's rule '${definition.id}'`;
  return ruleset ? `the rule '${definition.id}' of ruleset '${ruleset.name}'` : `the rule '${definition.id}'`;
}

/** These rules all reach the root module. What only a vendored module brings together, the build finds. */
function assertApplicable(rules: readonly PolicyRule[]): void {
  for (const rule of rules) {
    const params = resolveParams(rule.definition, rule.params);
    if (params.ok) continue;
    const cure =
      rule.origin === 'url'
        ? 'A URL carries no parameters, so ask an admin to put the rule in a ruleset.'
        : `Ask an admin to correct ${describe(rule)}.`;
    throw new PolicyRefusal('invalid_request', `${params.message} ${cure}`, 'rules');
  }
  // Enforce compared the Baseline's own rules. What an older release let through, the build refuses where it matters.
  const [conflict] = conflictingPairs(rules, (_, second) => second.origin !== 'baseline');
  if (!conflict) return;
  const [first, second] = conflict.pair;
  throw new PolicyRefusal(
    first.origin === 'baseline' ? 'not_allowed' : 'invalid_request',
    `Cannot add ${describe(second)}, which contradicts ${describe(first)}. ${conflict.message}${cureFor(first, second)}`,
    'rules',
  );
}

function cureFor(held: PolicyRule, added: PolicyRule): string {
  // `disable` and waivers name a rule by its id, so they would leave out both.
  if (held.definition.id === added.definition.id) return ' An admin can also give both the same parameters.';
  return held.origin === 'baseline' ? ` Leaving '${held.definition.id}' out needs a waiver.` : '';
}

function assertControlsStayInSight(
  catalog: Catalog,
  rules: readonly PolicyRule[],
  controls: readonly PolicyControl[],
): void {
  const ids = controls.map(({ id }) => id);
  for (const rule of rules.filter(({ origin }) => origin !== 'baseline')) {
    const blinded = blindedControl(catalog, rule, ids);
    if (!blinded) continue;
    throw new PolicyRefusal(
      'not_allowed',
      `${blinded} The Baseline requires that control, so leave ${describe(rule)} out, or request a waiver for the control.`,
      'rules',
    );
  }
}
