import { literalValue, objectKey, traversalOf, type Expression } from '@forkless/hcl';
import { addressLength } from '../module/block-references';
import type { ModuleDir } from '../module/module-dir';
import type { DeclaredBlock } from '../module/declared-block';
import { findAll } from '../operations/site';
import { isConstraint } from '../operations/version-constraints';
import type { Path } from '../paths';

const NO_RESOURCE = ['var', 'local', 'data', 'module', 'ephemeral', 'path', 'each', 'count'];
const REQUIREMENT_KEYS = ['source', 'version', 'configuration_aliases'];

/** What is wrong with one of the arguments that the language itself reads. */
export function metaProblem(
  { kind }: DeclaredBlock,
  path: Path,
  value: Expression,
  module: ModuleDir,
): string | undefined {
  if (kind === 'locals') return undefined;
  if (kind === 'terraform' && path[0] === 'required_providers') return requirementProblem(value);
  const literal = literalValue(value);
  const listed = value.kind === 'tuple' ? value.items.map((item) => traversalOf(item) ?? []) : [];
  switch (path.join('.')) {
    case 'count':
      return literal === undefined || /^\d+$/.test(String(literal))
        ? undefined
        : 'count must be a whole number. For a switch, write CONDITION ? 1 : 0';
    case 'for_each':
      return literal !== undefined || value.kind === 'tuple'
        ? 'for_each takes a map or a set. Put a list in toset()'
        : undefined;
    case 'depends_on':
      return listed.some(
        (steps) =>
          steps[0]?.value !== 'module' &&
          steps.slice(addressLength(steps[0]?.value)).some((step) => step.kind === 'name'),
      )
        ? 'depends_on takes whole resources. Leave the attribute out'
        : undefined;
    case 'lifecycle.replace_triggered_by':
      return listed.some((steps) => NO_RESOURCE.includes(String(steps[0]?.value)))
        ? 'replace_triggered_by takes only resources. Add a terraform_data that holds the value, and name that'
        : undefined;
    case 'provider':
      return kind === 'module' ? undefined : aliasProblem(value, module);
    case 'required_version':
      return kind === 'terraform' ? constraintProblem(value) : undefined;
    default:
      return undefined;
  }
}

function constraintProblem(value: Expression): string | undefined {
  const text = literalValue(value);
  return typeof text === 'string' && isConstraint(text)
    ? undefined
    : `a version constraint is text such as '">= 1.5"'. Write one`;
}

function requirementProblem(entry: Expression): string | undefined {
  if (entry.kind !== 'object') return constraintProblem(entry);
  const other = entry.items.find((item) => !REQUIREMENT_KEYS.includes(objectKey(item) ?? ''));
  if (other) return `a provider requirement has no "${objectKey(other)}". Use ${REQUIREMENT_KEYS.join(', ')}`;
  const version = entry.items.find((item) => objectKey(item) === 'version');
  return version && constraintProblem(version.value);
}

function aliasProblem(value: Expression, module: ModuleDir): string | undefined {
  const [name, alias] = traversalOf(value)?.map((step) => String(step.value)) ?? [];
  if (name === undefined || alias === undefined || module.find(`provider.${name}.${alias}`)) return undefined;
  const declared = (module.find('terraform')?.layers ?? [])
    .flatMap(({ block }) => findAll(block, ['required_providers', name, 'configuration_aliases']))
    .flatMap((list) => (list.kind === 'tuple' ? list.items : []))
    .some((item) => traversalOf(item)?.[1]?.value === alias);
  return declared
    ? undefined
    : `the module has no provider ${name}.${alias}. Add it to required_providers.${name}.configuration_aliases`;
}
