import { builtInFrameworks, parseRuleFile } from '@forkless/catalog';
import type { RuleDefinition } from '@forkless/engine';
import type { ResolvedPolicy } from '@forkless/model';
import { localPolicy } from '@forkless/pipeline';
import { findRule, unknownId } from '../catalog/known-rules';
import { readParams } from '../catalog/rule-params';
import { CliError } from '../errors';
import { readText } from '../files/text-file';

export interface PolicyOptions {
  readonly rules?: string[];
  readonly ruleFile?: string[];
  readonly param?: string[];
  readonly framework?: string[];
}

export function chosenPolicy({
  rules: ids = [],
  ruleFile = [],
  param = [],
  framework = [],
}: PolicyOptions): ResolvedPolicy {
  const own = readRuleFiles(ruleFile);
  const definitions = [...new Set([...own, ...ids.map((id) => findRule(id, own))])];
  const params = readParams(param, definitions);
  const unknown = framework.find((label) => !builtInFrameworks().has(label));
  if (unknown) throw unknownId('framework', unknown, [...builtInFrameworks().keys()]);
  return localPolicy({
    rules: definitions.map((definition) => ({
      definition,
      params: params.get(definition.id),
      definedBy: own.includes(definition) ? 'organization' : 'built-in',
    })),
    frameworks: framework,
  });
}

function readRuleFiles(files: readonly string[]): RuleDefinition[] {
  const read = new Map<string, { file: string; rule: RuleDefinition }>();
  for (const file of new Set(files)) {
    const rule = parseRuleFile(readText(file), file);
    const other = read.get(rule.id)?.file;
    if (other) throw new CliError(`${other} and ${file} both define ${rule.id}. Give one another id.`);
    read.set(rule.id, { file, rule });
  }
  return [...read.values()].map(({ rule }) => rule);
}

/** How to give, on the command line, each required parameter that is missing. */
export const missingParams = ({ rules }: ResolvedPolicy): string[] =>
  rules.flatMap(({ definition, params }) =>
    Object.entries(definition.params)
      .filter(([name, param]) => param.default === undefined && !Object.hasOwn(params, name))
      .map(([name, { type }]) => `Add --param ${definition.id}.${name}=VALUE (${type}).`),
  );
