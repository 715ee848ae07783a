import {
  findAttribute,
  findBlocks,
  literalValue,
  quote,
  replaceExpression,
  sourceOf,
  type Expression,
} from '@forkless/hcl';
import { EditError } from '../errors';
import { matchesGlob } from '../glob';
import { NO_PROVIDER_SCHEMAS } from '../module/language-schema';
import type { ModuleDir } from '../module/module-dir';
import { stringArgument, DeclaredBlock } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import { addToList, listEntry } from './change-list';
import type { Edited } from './edited';
import { hasPath } from './read-path';
import { setPath } from './set-path';
import { childValue } from './site';
import { hasMinimum, withMinimum, withoutUpperBounds } from './version-constraints';

export interface Requirement {
  readonly name: string;
  readonly source?: string | undefined;
  readonly min_version: string;
}

interface Constraint {
  readonly layer: TopBlock;
  readonly value: Expression;
  readonly text: string;
}

const entriesIn = ({ block }: TopBlock) =>
  findBlocks(block.body, 'required_providers').flatMap(({ body }) => body.attributes);

/** A provider's version constraint as one `terraform` or `provider` block writes it. */
function constraintIn(layer: TopBlock, provider: string): Constraint | undefined {
  const entry = entriesIn(layer).find(({ name }) => name === provider)?.value;
  const inEntry = entry?.kind === 'object' ? childValue(entry, 'version') : entry;
  const value = layer.block.type === 'provider' ? findAttribute(layer.block.body, 'version')?.value : inEntry;
  const text = value && literalValue(value);
  return value && text !== undefined && text !== null ? { layer, value, text: String(text) } : undefined;
}

/** The version constraints that a module puts on a provider. */
export function constraintsOn(module: ModuleDir, provider: string): string[] {
  return (module.find('terraform')?.layers ?? []).flatMap(
    (layer) => constraintIn(layer, provider)?.text ?? [],
  );
}

/** Whether the module's own constraints rule out every older version of the provider. */
export function requiresAtLeast(module: ModuleDir, provider: string, version: string): boolean {
  const required = module.find('terraform')?.layerFor(['required_providers', provider]);
  const configured = module.ofKind('provider').filter(({ name }) => name === provider);
  return [required, ...configured.map((target) => target.layerFor('version'))].some(
    (layer) => layer && hasMinimum(constraintIn(layer, provider)?.text ?? '', version),
  );
}

function rewrite(layer: TopBlock, provider: string, change: (constraint: string) => string): Edited[] {
  const constraint = constraintIn(layer, provider);
  const text = constraint && change(constraint.text);
  if (!constraint || text === undefined || text === constraint.text) return [];
  layer.edit(replaceExpression(layer.doc, constraint.value, quote(text)));
  const action = `changed the version of ${provider} from ${quote(constraint.text)} to ${quote(text)}`;
  return [
    {
      block: layer,
      action,
      path: layer.block.type === 'provider' ? ['version'] : ['required_providers', provider],
    },
  ];
}

/** Undefined when the block names none of the providers. */
export function relaxVersion(target: DeclaredBlock, globs: readonly string[]): Edited[] | undefined {
  const found = target.layers.flatMap((layer) => {
    const names = target.kind === 'provider' ? [target.name] : entriesIn(layer).map(({ name }) => name);
    return names
      .filter((name) => globs.some((glob) => matchesGlob(glob, name)))
      .map((name) => ({ layer, name }));
  });
  return found.length === 0
    ? undefined
    : found.flatMap(({ layer, name }) => rewrite(layer, name, withoutUpperBounds));
}

/** The module's `terraform` block with an entry for the provider, either of which may have to be added. */
function withEntry(
  module: ModuleDir,
  beside: TopBlock,
  name: string,
  source = `hashicorp/${name}`,
): DeclaredBlock {
  const settings = module.find('terraform') ?? new DeclaredBlock(module.addBlock(beside, 'terraform {\n}'));
  if (!hasPath(settings, ['required_providers', name])) {
    setPath(settings, ['required_providers', name, 'source'], quote(source), NO_PROVIDER_SCHEMAS);
  }
  return settings;
}

function setConstraint(
  terraform: DeclaredBlock,
  name: string,
  change: (constraint: string) => string,
): Edited[] {
  const path = ['required_providers', name];
  const layer = terraform.layerFor(path);
  if (constraintIn(layer, name)) return rewrite(layer, name, change);
  const text = quote(change(''));
  const blocks = setPath(terraform, [...path, 'version'], text, NO_PROVIDER_SCHEMAS);
  return blocks.map((block) => ({ block, action: `required version ${text} of ${name}`, path }));
}

export function requireProvider(
  module: ModuleDir,
  target: DeclaredBlock,
  { name, source, min_version }: Requirement,
): Edited[] {
  const raise = (constraint: string) => withMinimum(constraint, min_version);
  const configurations = module.ofKind('provider').filter((provider) => provider.name === name);
  return [
    ...setConstraint(withEntry(module, target.base, name, source), name, raise),
    ...configurations.flatMap(({ layers }) => layers.flatMap((layer) => rewrite(layer, name, raise))),
  ];
}

export function removeProvider(module: ModuleDir, target: DeclaredBlock): Edited[] {
  const { name, base } = target;
  if (hasPath(target, ['for_each'])) {
    throw new EditError(
      'a provider block with for_each cannot be passed in by a caller. Leave the rule out for this module',
    );
  }
  const alias = stringArgument(base.block.body, 'alias');
  const version = constraintIn(target.layerFor('version'), name)?.text;
  const edits: Edited[] = target.layers.map((block) => ({
    block,
    action: `removed ${sourceOf(block.doc, block.block).replace(/\r\n/g, '\n')}`,
  }));
  if (alias !== undefined || version !== undefined) {
    const terraform = withEntry(module, base, name);
    if (version !== undefined) {
      edits.push(
        ...setConstraint(terraform, name, (had) =>
          had === version ? had : [had, version].filter(Boolean).join(', '),
        ),
      );
    }
    const path = ['required_providers', name, 'configuration_aliases'];
    const entries = alias === undefined ? [] : [listEntry(path, `${name}.${alias}`)];
    const { blocks } = addToList(terraform, path, entries, NO_PROVIDER_SCHEMAS);
    edits.push(
      ...blocks.map((block) => ({ block, action: `added ${name}.${alias} to configuration_aliases`, path })),
    );
  }
  module.removeTarget(target);
  return edits;
}
