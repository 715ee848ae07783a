import { EditError } from '../errors';
import type { ProviderSchemas, SchemaNode } from '../model/provider-schemas';
import { bodyOf, childOf, isMetaArgument, schemaOf, type BodySchema } from '../module/language-schema';
import type { DeclaredBlock } from '../module/declared-block';
import { formatPath, isIndex, isPick, type Path } from '../paths';
import { hasPath } from './read-path';
import { findAll } from './site';

type Lookup = { found: true; node: SchemaNode | undefined } | { found: false; why: string };

/**
 * Follows a path through a schema; `node` is undefined where the schema does not say.
 * As a reference it must index every list of blocks and can index no set; as a place to write, indexes are optional.
 */
function lookUp(schema: BodySchema, path: Path, asReference: boolean): Lookup {
  const [name = '', ...steps] = path;
  const node = childOf(schema, name);
  if (!node) return schema.open ? { found: true, node } : { found: false, why: `there is no "${name}"` };
  const [step] = steps;
  if (step === undefined) return { found: true, node };
  const shape = node.kind === 'block' ? node.nesting : node.type;
  const refuse = (why: string): Lookup => ({ found: false, why: `"${name}" ${why}` });
  if (shape === 'primitive') return refuse('is a single value');
  if (asReference && shape === 'set') return refuse('is a set, which can only be named whole');
  if (asReference && shape === 'single' && isIndex(step)) return refuse('is no list');
  const needsIndex = shape === 'list' || shape === 'set';
  if (needsIndex && !isIndex(step) && (asReference || node.kind === 'attribute')) {
    return refuse(`is a list, which needs an index, as in ${name}[0]`);
  }
  if (node.kind === 'attribute') return { found: true, node: node.writable ? undefined : node };
  const rest = isPick(step) || shape === 'map' ? steps.slice(1) : steps;
  return rest.length === 0 ? { found: true, node } : lookUp(bodyOf(node), rest, asReference);
}

const schemaFor = (target: DeclaredBlock, schemas: ProviderSchemas) =>
  schemaOf(target.kind, target.type, schemas);
const isReadOnly = (node: SchemaNode | undefined) => node?.kind === 'attribute' && !node.writable;

export function schemaNodeAt(
  target: DeclaredBlock,
  path: Path,
  schemas: ProviderSchemas,
): SchemaNode | undefined {
  const lookup = lookUp(schemaFor(target, schemas), path, false);
  return lookup.found ? lookup.node : undefined;
}

/** Whether code may set the path. For a type that is not known, only the block's own code can tell. */
export function schemaHas(target: DeclaredBlock, path: Path, schemas: ProviderSchemas): boolean {
  const schema = schemaFor(target, schemas);
  const [name = ''] = path;
  if (schema.open && !childOf(schema, name)) return hasPath(target, path) || hasKeyedAttribute(target, path);
  const lookup = lookUp(schema, path, false);
  return lookup.found && !isReadOnly(lookup.node);
}

function hasKeyedAttribute(target: DeclaredBlock, [name = '', ...keys]: Path): boolean {
  const attribute = target.layerFor(name).block.body.attributes.find((candidate) => candidate.name === name);
  return keys.length === 1 && attribute !== undefined && attribute.value.kind !== 'tuple';
}

const CURE = 'Correct the path, narrow the match, or guard the edit with "when: { schema_has: ... }"';

/** A path that the block already sets is trusted: the module may be for another version of the provider. */
export function checkWritable(target: DeclaredBlock, path: Path, schemas: ProviderSchemas): void {
  const lookup = lookUp(schemaFor(target, schemas), path, false);
  const refuse = (why: string) =>
    new EditError(`${formatPath(path)} cannot be written on ${target.type}: ${why}. ${CURE}`);
  if (lookup.found && lookup.node?.kind === 'block' && !hasAttribute(target, path))
    throw refuse('it is a block, not an argument');
  if (hasPath(target, path)) return;
  if (!lookup.found) throw refuse(lookup.why);
  if (isReadOnly(lookup.node)) throw refuse('it is read-only');
}

function hasAttribute(target: DeclaredBlock, path: Path): boolean {
  return findAll(target.layerFor(path).block, path).some(({ kind }) => kind !== 'block');
}

export function checkIgnorable(target: DeclaredBlock, path: Path, schemas: ProviderSchemas): void {
  const [name = ''] = path;
  const schema = schemaFor(target, schemas);
  const lookup = lookUp(schema, path, true);
  const why = isMetaArgument(name)
    ? `"${name}" is no attribute of the resource`
    : lookup.found
      ? undefined
      : lookup.why;
  const fromOtherVersion = !childOf(schema, name) && hasPath(target, path);
  if (why && !fromOtherVersion)
    throw new EditError(`${formatPath(path)} cannot be ignored on ${target.type}: ${why}. ${CURE}`);
}
