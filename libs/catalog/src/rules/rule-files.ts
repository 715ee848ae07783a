import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { RuleDefinition } from '@forkless/engine';
import { installPath } from '@forkless/settings';
import { parseRuleFile } from './parse-rule-file';

/** The built-in rules as their YAML files have them, in the order of the ids. */
export function readRuleFiles(): RuleDefinition[] {
  const folder = installPath('libs/catalog/data', 'rules');
  const names = readdirSync(folder).filter((name) => name.endsWith('.yaml'));
  return names.sort().map((name) => {
    const rule = parseRuleFile(readFileSync(join(folder, name), 'utf8'), name);
    if (rule.id !== basename(name, '.yaml'))
      throw new Error(`${name} holds the rule ${rule.id}. Rename one.`);
    return rule;
  });
}
