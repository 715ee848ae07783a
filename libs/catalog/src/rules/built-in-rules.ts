import { readFileSync } from 'node:fs';
import type { RuleDefinition } from '@forkless/engine';
import { installPath } from '@forkless/settings';
import { once } from '../once';

/** `npm run docs` compiles the YAML files into this, since parsing them takes longer than most commands. */
export const COMPILED_RULES = 'libs/catalog/data/rules.generated.json';

/** Every built-in rule by its id, in the order of the ids. */
export const builtInRules = once((): ReadonlyMap<string, RuleDefinition> => {
  const rules = JSON.parse(readFileSync(installPath(COMPILED_RULES), 'utf8')) as RuleDefinition[];
  return new Map(rules.map((rule) => [rule.id, rule]));
});

/** Letter case and surrounding spaces do not matter. */
export function findBuiltInRule(idOrAlias: string): RuleDefinition | undefined {
  const name = idOrAlias.trim().toLowerCase();
  return (
    builtInRules().get(name) ?? [...builtInRules().values()].find((rule) => rule.aliases?.includes(name))
  );
}
