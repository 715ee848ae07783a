import { builtInControls, builtInFrameworks, parseRuleFile } from '@forkless/catalog';
import { controlParams, type RuleDefinition } from '@forkless/engine';
import type { ResolvedPolicy } from '@forkless/model';
import { localPolicy } from '@forkless/pipeline';
import { type ControlOptions, paramsOfControls } from '../catalog/control-options';
import { findRule, unknownId } from '../catalog/known-rules';
import { readParams } from '../catalog/rule-params';
import { CliError, UsageError } from '../errors';
import { readText } from '../files/text-file';

export interface PolicyOptions extends ControlOptions {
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
  control = [],
  mode,
  fix,
}: PolicyOptions): ResolvedPolicy {
  const own = readRuleFiles(ruleFile);
  const definitions = [...new Set([...own, ...ids.map((id) => findRule(id, own))])];
  const unknown = framework.find((label) => !builtInFrameworks().has(label));
  if (unknown) throw unknownId('framework', unknown, [...builtInFrameworks().keys()]);
  const controls = localPolicy({ frameworks: framework, controls: control }).controls.flatMap(({ id }) => {
    const definition = builtInControls().get(id);
    return definition ? { id, params: controlParams(definition) } : [];
  });
  if ((mode || fix) && controls.length === 0) {
    throw new UsageError('--mode and --fix apply to controls. Choose some with --framework or --control.');
  }
  const params = readParams(param, [...definitions, ...controls]);
  return localPolicy({
    rules: definitions.map((definition) => ({
      definition,
      params: params.get(definition.id),
      definedBy: own.includes(definition) ? 'organization' : 'built-in',
    })),
    frameworks: framework,
    controls: control,
    mode,
    fix,
    params: paramsOfControls(params, controls),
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
