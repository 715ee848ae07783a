import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { RuleDefinition } from '@forkless/engine';
import { installPath } from '@forkless/settings';
import { once } from '../once';
import { parseRuleFile } from './parse-rule-file';

/** Each rule's id with a reader of its file, so that naming one rule does not parse them all. */
const readers = once((): ReadonlyMap<string, () => RuleDefinition> => {
  const folder = installPath('libs/catalog/data', 'rules');
  const names = readdirSync(folder).filter((name) => name.endsWith('.yaml'));
  return new Map(
    names.sort().map((name) => {
      const read = (): RuleDefinition => parseRuleFile(readFileSync(join(folder, name), 'utf8'), name);
      return [basename(name, '.yaml'), once(read)];
    }),
  );
});

/** Every built-in rule by its id, in the order of the ids. */
export const builtInRules = once(
  (): ReadonlyMap<string, RuleDefinition> => new Map([...readers()].map(([id, read]) => [id, read()])),
);

/** Letter case and surrounding spaces do not matter. */
export function findBuiltInRule(idOrAlias: string): RuleDefinition | undefined {
  const name = idOrAlias.trim().toLowerCase();
  return readers().get(name)?.() ?? [...builtInRules().values()].find((rule) => rule.aliases?.includes(name));
}
