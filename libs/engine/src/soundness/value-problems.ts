import { literalValue, references, traversalOf, walk, type Attribute, type Expression } from '@forkless/hcl';
import { A_DURATION, isDuration } from '../duration';
import type { SchemaNode } from '../model/provider-schemas';
import type { DeclaredBlock } from '../module/declared-block';
import { childValue } from '../operations/site';
import { isReferenceList, type Path } from '../paths';
import { isFunction } from './functions';
import { isBool } from './variable-problems';

const FLAGS = new Set(['prevent_destroy', 'create_before_destroy', 'sensitive', 'ephemeral', 'nullable']);

export function valueProblem(
  { kind }: DeclaredBlock,
  path: Path,
  { name, value }: Attribute,
  node: SchemaNode | undefined,
): string | undefined {
  const isLanguage = path[0] === 'lifecycle' || kind === 'variable' || kind === 'output';
  if (isLanguage && FLAGS.has(name) && !isBool(value)) {
    return `${name} can only be true or false. Write one of those`;
  }
  if (isReferenceList(path)) {
    const isAll = name === 'ignore_changes' && value.kind === 'variable' && value.name === 'all';
    const isList =
      value.kind === 'tuple' && value.items.every((item) => traversalOf(item) ?? item.kind === 'literal');
    return isAll || isList ? undefined : `${name} can only be a list of references. Write it out`;
  }
  if (kind === 'variable' && name === 'type') return undefined;
  const called = functionsIn(value);
  const mustBeConstant =
    kind === 'terraform' ||
    (kind === 'variable' && path.length === 1) ||
    (kind === 'output' && name === 'description');
  const refers = () => references(value).length > 0 && !childValue(value, 'configuration_aliases');
  if (mustBeConstant && (called.length > 0 || refers()))
    return `${name} must be a constant, without references or functions. Write the value out, text in double quotes`;
  const unknown = called.find((each) => !isFunction(each));
  if (unknown) return `there is no function "${unknown}". Correct the name`;
  if (node?.kind !== 'attribute') return undefined;
  return (
    shapeProblem(name, node.type, value) ?? (path[0] === 'timeouts' ? timeoutProblem(name, value) : undefined)
  );
}

function timeoutProblem(name: string, value: Expression): string | undefined {
  const written = literalValue(value) ?? null;
  if (written === null || isDuration(String(written))) return undefined;
  return `timeouts.${name} takes ${A_DURATION}. Give it one`;
}

function functionsIn(value: Expression): string[] {
  const names: string[] = [];
  walk(value, (node) => {
    if (node.kind === 'call') names.push(node.name);
  });
  return names;
}

const WANTED: Record<string, { kind: Expression['kind']; words: string } | undefined> = {
  primitive: { kind: 'literal', words: 'a single value' },
  list: { kind: 'tuple', words: 'a list' },
  set: { kind: 'tuple', words: 'a list' },
  map: { kind: 'object', words: 'a map' },
};

function shapeProblem(name: string, type: string, value: Expression): string | undefined {
  const wanted = WANTED[type];
  const isWrittenOut = ['literal', 'tuple', 'object'].includes(value.kind) && literalValue(value) !== null;
  return wanted && isWrittenOut && value.kind !== wanted.kind
    ? `${name} takes ${wanted.words}. Give it one`
    : undefined;
}
