import { matchesGlob } from '../glob';
import type { Warning } from '../model/outcomes';
import type { RuleUse } from '../model/patch';
import { ignoredPaths } from '../rules/ignored-paths';
import { checkedPaths, type CheckedPath } from './checked-paths';
import { constantOf, tuple } from './code/code';
import { oneLine } from './code/one-line';
import type { ControlDefinition } from './control-definition';
import type { AppliedFixes } from './fix/apply-fixes';
import { lifecycleArgument, type ModuleView, type ResourceBlock } from './module-view';

/** A sentence naming the attribute that the rule ignores and the control checks, from their definitions alone. */
export function ignoresCheckedAttribute(rule: RuleUse, control: ControlDefinition): string | undefined {
  for (const checked of checkedPaths(control)) {
    const path = ignoredBy(rule, checked);
    if (path === undefined) continue;
    return `Rule '${rule.definition.id}' ignores changes to ${path} of ${checked.resource}, which control '${control.id}' checks.`;
  }
  return undefined;
}

/** A check reads the configuration. Under `ignore_changes`, the real resource may differ from it for good. */
export function ignoredAttributeWarnings(
  control: ControlDefinition,
  module: ModuleView,
  rules: readonly RuleUse[],
  fixed: AppliedFixes,
): Warning[] {
  return checkedPaths(control).flatMap((checked) =>
    module.resources(checked.resource).flatMap((resource) => {
      const path = ignoredInCode(resource).find(
        (entry) => covers(entry, checked) && !fixed.ignores(resource, entry),
      );
      if (path === undefined) return [];
      const names = rules
        .filter((rule) => ignoredBy(rule, checked))
        .map(({ definition }) => `'${definition.id}'`);
      const cause = names.length > 0 ? `by rule ${names.sort().join(', ')}` : "by the module's own code";
      const message = `Control '${control.id}' checks ${path} of ${resource.address} in ${module.dir}, whose changes are ignored ${cause}. Terraform will not correct a resource that drifts from the checked value.`;
      return [{ code: 'control_attribute_ignored', message }];
    }),
  );
}

function ignoredBy(rule: RuleUse, checked: CheckedPath): string | undefined {
  return ignoredPaths(rule)
    .filter(({ types }) => types.some((type) => matchesGlob(type, checked.resource)))
    .flatMap(({ paths }) => paths)
    .find((path) => covers(path, checked));
}

function ignoredInCode({ target }: ResourceBlock): string[] {
  const code = lifecycleArgument(target, 'ignore_changes') ?? tuple([]);
  return (code.kind === 'tuple' ? code.items : [code]).map((entry) =>
    String(constantOf(entry) ?? oneLine(entry)),
  );
}

/** Whether one of the two paths lies within the other. */
function covers(ignored: string, { path }: CheckedPath): boolean {
  const names = ignored.match(/[A-Za-z_][\w-]*/g) ?? [];
  return ignored === 'all' || ignored === '*' || names.every((name, i) => name === (path[i] ?? name));
}
