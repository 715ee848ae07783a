import type { RuleUse } from '@forkless/engine';
import type { PolicyRule } from '@forkless/model';
import { reaches, rulesOut } from '@forkless/policy';
import type { Identity } from './identity';
import type { PackageNode } from './package-node';

/** Whether an entry applies to a package for its own sake. One for some versions does not, where the version is unknown. */
export function isFor(rule: PolicyRule, { release }: Identity): boolean {
  if (!release) return rule.modules === null && rule.versions === undefined;
  const { module, version } = release;
  return (
    (version !== null || rule.versions === undefined) && reaches(rule, { module, version: version ?? '' })
  );
}

/** Whether a caller passes an entry on to the package. */
export const passesOn = (rule: PolicyRule, { release }: Identity): boolean =>
  !release?.version || !rulesOut(rule, { module: release.module, version: release.version });

export const ruleUses = (node: PackageNode): RuleUse[] =>
  node.rules.map((rule) => ({
    definition: rule.definition,
    params: rule.params,
    inherited: node.depth > 0 && !(rule.modules && isFor(rule, node)),
  }));

/** A rule that is written for one module must find all of it. */
export const needsWholePackage = (rules: readonly RuleUse[]): boolean =>
  rules.some(
    ({ definition, inherited }) =>
      !inherited && (definition.required || definition.edits.some(({ required }) => required)),
  );
