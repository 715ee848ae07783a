import { builtInFrameworks } from '@forkless/catalog';
import type { CatalogControl, CatalogFramework, CatalogRule } from '@forkless/contracts';
import {
  type ControlDefinition,
  controlParams,
  controlResourceTypes,
  type RuleDefinition,
} from '@forkless/engine';
import { ruleResourceTypes } from '@forkless/model';
import type { Settings } from '@forkless/settings';
import { hostnameOf } from '../policy/build-spec';
import type { HostedFramework } from '../policy/instance-catalog';

export function presentRule(rule: RuleDefinition): CatalogRule {
  const { id, title, description, caution = null, aliases = [], params } = rule;
  return { id, title, description, caution, aliases, resource_types: ruleResourceTypes(rule), params };
}

export function presentControl(control: ControlDefinition): CatalogControl {
  const { id, title, description, fix, severity, opt_in, remedy, no_remedy = null, replaces = {} } = control;
  const clauses = [...builtInFrameworks().values()].flatMap(({ label, controls, optInControls }) => {
    const mapped = controls[id] ?? optInControls[id];
    return mapped ? [[label, [...mapped]] satisfies [string, string[]]] : [];
  });
  return {
    id,
    title,
    description,
    fix,
    severity,
    opt_in,
    resource_types: controlResourceTypes(control),
    clauses_by_framework: Object.fromEntries(clauses),
    joined: [...builtInFrameworks().values()]
      .filter(({ joined }) => joined.includes(id))
      .map(({ label }) => label),
    remedy: remedy?.summary ?? null,
    cost: remedy?.cost ?? null,
    no_remedy,
    params: controlParams(control),
    replaces,
  };
}

export function presentFramework(settings: Settings, framework: HostedFramework): CatalogFramework {
  const { id, label, name, source, builtIn, enabled, controls } = framework;
  const hostname = hostnameOf(settings, label);
  return {
    id,
    label,
    name,
    hostname,
    source,
    built_in: builtIn,
    enabled,
    control_count: Object.keys(controls).length,
    joined: [...framework.joined],
  };
}
