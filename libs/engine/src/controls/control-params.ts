import type { ParamDefinition } from '../rules/rule-definition';
import type { Companion, Condition } from './condition';
import type { ControlDefinition } from './control-definition';
import type { ControlSettings } from './control-settings';

/** The parameters that a control takes: its remedy's, and `elsewhere` if a companion can satisfy it. */
export function controlParams(control: ControlDefinition): Record<string, ParamDefinition> {
  const params = control.remedy?.params ?? {};
  const types = companionTypes(control);
  if (types.length === 0) return params;
  const description = `Whether ${types.join(' or ')} is made outside the module. A resource that has none in the module then passes, and no remedy adds one.`;
  return { ...params, elsewhere: { type: 'bool', default: false, description } };
}

export function isDeclaredElsewhere(settings: ControlSettings | undefined): boolean {
  return settings?.params?.elsewhere === true;
}

export function companionTypes(control: ControlDefinition): string[] {
  const wanted = control.checks.flatMap(({ require }) =>
    require === 'absent' ? [] : wantedCompanions(require),
  );
  return [...new Set(wanted.map(({ companion }) => companion))];
}

/** Those that the condition asks about, whether it wants or forbids them. */
export const companionsIn = (condition: Condition): Companion[] =>
  [true, false].flatMap((holds) => wantedCompanions(condition, holds));

/** The companions that help a resource to meet the condition, as opposed to those that it forbids. */
export function wantedCompanions(condition: Condition, holds = true): Companion[] {
  if ('not' in condition) return wantedCompanions(condition.not, !holds);
  if ('all' in condition) return condition.all.flatMap((part) => wantedCompanions(part, holds));
  if ('any' in condition) return condition.any.flatMap((part) => wantedCompanions(part, holds));
  return 'companion' in condition && holds ? [condition] : [];
}
