import {
  builtInControls,
  builtInFrameworks,
  findBuiltInRule,
  parseControlFile,
  parseRuleFile,
} from '@forkless/catalog';
import { controlParams } from '@forkless/engine';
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
  readonly controlFile?: string[];
  readonly param?: string[];
  readonly framework?: string[];
}

export function chosenPolicy({
  rules: ids = [],
  ruleFile = [],
  controlFile = [],
  param = [],
  framework = [],
  control = [],
  mode,
  fix,
}: PolicyOptions): ResolvedPolicy {
  const definedIn = new Map<string, string>();
  const own = readFiles(ruleFile, parseRuleFile, definedIn);
  const ownControls = readFiles(controlFile, parseControlFile, definedIn);
  const taken = ownControls.find(({ id }) => builtInControls().has(id) || findBuiltInRule(id))?.id;
  if (taken)
    throw new CliError(
      `A built-in rule or control has the id ${taken}. Give ${definedIn.get(taken)} another.`,
    );
  const single = { ownControls, controls: [...control, ...ownControls.map(({ id }) => id)] };
  const definitions = [...new Set([...own, ...ids.map((id) => findRule(id, own))])];
  const unknown = framework.find((label) => !builtInFrameworks().has(label));
  if (unknown) throw unknownId('framework', unknown, [...builtInFrameworks().keys()]);
  const controls = localPolicy({ frameworks: framework, ...single }).controls.flatMap((chosen) => {
    const { id, definition = builtInControls().get(id) } = chosen;
    return definition ? { id, params: controlParams(definition) } : [];
  });
  if ((mode || fix) && controls.length === 0) {
    throw new UsageError('--mode and --fix apply to controls. Choose some with --framework or --control.');
  }
  const params = readParams(param, definitions, controls);
  return localPolicy({
    rules: definitions.map((definition) => ({
      definition,
      params: params.get(definition.id),
      definedBy: own.includes(definition) ? 'organization' : 'built-in',
    })),
    frameworks: framework,
    ...single,
    mode,
    fix,
    params: paramsOfControls(params, controls),
  });
}

/** `definedIn` gathers the file of each id. */
function readFiles<Definition extends { id: string }>(
  files: readonly string[],
  parse: (text: string, file: string) => Definition,
  definedIn: Map<string, string>,
): Definition[] {
  return [...new Set(files)].map((file) => {
    const definition = parse(readText(file), file);
    const other = definedIn.get(definition.id);
    if (other) throw new CliError(`${other} and ${file} both define ${definition.id}. Give one another id.`);
    definedIn.set(definition.id, file);
    return definition;
  });
}

/** How to give, on the command line, each required parameter that is missing. */
export const missingParams = ({ rules }: ResolvedPolicy): string[] =>
  rules.flatMap(({ definition, params }) =>
    Object.entries(definition.params)
      .filter(([name, param]) => param.default === undefined && !Object.hasOwn(params, name))
      .map(([name, { type }]) => `Add --param ${definition.id}.${name}=VALUE (${type}).`),
  );
