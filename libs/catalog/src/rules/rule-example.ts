import { readFileSync } from 'node:fs';
import type { ParamValue } from '@forkless/engine';
import { installPath } from '@forkless/settings';
import { once } from '../once';

export interface RuleExample {
  readonly params: Readonly<Record<string, ParamValue>>;
  readonly before: string;
  readonly after: string;
}

// `npm run docs` runs the engine and writes this file, so that the API need not parse HCL.
const examples = once((): ReadonlyMap<string, RuleExample> => {
  const text = readFileSync(installPath('libs/catalog/data', 'rule-examples.generated.json'), 'utf8');
  return new Map(Object.entries(JSON.parse(text) as Record<string, RuleExample>));
});

/** A small module before and after the built-in rule with this id. */
export function ruleExample(id: string): RuleExample | undefined {
  return examples().get(id);
}
