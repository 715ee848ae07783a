import { builtInFrameworks } from '@forkless/catalog';
import type { CatalogControl, CatalogFramework, CatalogRule } from '@forkless/contracts';
import { type ControlDefinition, controlResourceTypes, type RuleDefinition } from '@forkless/engine';
import { ruleResourceTypes } from '@forkless/model';
import type { Settings } from '@forkless/settings';
import { hostnameOf } from '../policy/build-spec';
import type { HostedFramework } from '../policy/instance-catalog';

export function presentRule(rule: RuleDefinition): CatalogRule {
  const { id, title, description, caution = null, aliases = [], params } = rule;
  return { id, title, description, caution, aliases, resource_types: ruleResourceTypes(rule), params };
}

export function presentControl(control: ControlDefinition): CatalogControl {
  const { id, title, description, fix, severity, opt_in } = control;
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
  };
}
