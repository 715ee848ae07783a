import type { CatalogFramework, CatalogRule } from '@forkless/contracts';
import type { RuleDefinition } from '@forkless/engine';
import { ruleResourceTypes } from '@forkless/model';
import type { Settings } from '@forkless/settings';
import { hostnameOf } from '../policy/build-spec';
import type { HostedFramework } from '../policy/instance-catalog';

export function presentRule(rule: RuleDefinition): CatalogRule {
  const { id, title, description, caution = null, aliases = [], params } = rule;
  return { id, title, description, caution, aliases, resource_types: ruleResourceTypes(rule), params };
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
    twins: Object.fromEntries(Object.entries(framework.twins).map(([id, of]) => [id, [...of]])),
  };
}
