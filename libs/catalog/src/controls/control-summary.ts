import { type ControlDefinition, controlParams, controlResourceTypes } from '@forkless/engine';
import { builtInFrameworks } from './built-in-frameworks';

/** A control as the API and the command line list it. */
export function controlSummary(control: ControlDefinition) {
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
    instead: control.instead ?? null,
  };
}
