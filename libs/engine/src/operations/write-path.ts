import {
  appendBlock,
  embeddable,
  findAttribute,
  isIdentifier,
  replaceExpression,
  setAttribute,
  setObjectKey,
  sourceOf,
  toKey,
  type Block,
  type Expression,
  type HclFile,
  type Splice,
} from '@forkless/hcl';
import { EditError } from '../errors';
import type { ProviderSchemas } from '../model/provider-schemas';
import { bodyOf, childOf, schemaOf, type BodySchema } from '../module/language-schema';
import { nestedBlocks, type DeclaredBlock } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import { formatPath, isIndex, isSelector, type Path } from '../paths';
import { generateAlways } from './dynamic-block';
import { childValue, finalObject, holderOf, selectBlocks } from './site';

/** What to do at the end of a path. */
export interface Leaf {
  /** The code to write where nothing is. */
  readonly initial: string;
  update(doc: HclFile, value: Expression): Splice[];
}

/** Blocks whose unlisted names are arguments. In any other, an unknown parent is taken for a block. */
const ARGUMENTS_ONLY = new Set(['module', 'locals', 'required_providers']);
const USUAL_MAPS = new Set(['tags', 'labels', 'annotations', 'triggers']);

/** Writes at a path in the layer that counts, creating its parents. Returns that layer if it changed. */
export function writePath(
  target: DeclaredBlock,
  path: Path,
  leaf: Leaf,
  schemas: ProviderSchemas,
): TopBlock[] {
  const layer = target.layerFor(path);
  const schema = schemaOf(target.kind, target.type, schemas);
  const before = layer.block;
  if (!path.some(isSelector) && path.at(-1) !== 'for_each') generateAlways(layer, path, schema);
  layer.edit(new PathWriter(layer.doc, leaf, formatPath(path)).inBlock(layer.block, path, schema));
  return layer.block === before ? [] : [layer];
}

class PathWriter {
  constructor(
    private readonly doc: HclFile,
    private readonly leaf: Leaf,
    private readonly shown: string,
  ) {}

  inBlock(parent: Block, path: Path, schema: BodySchema): Splice[] {
    const [name = '', ...steps] = path;
    const attribute = findAttribute(parent.body, name);
    const hasBlocks = nestedBlocks(parent.body, name).length > 0;
    // Of several blocks on the way, only some may hold the one that is picked.
    if (steps.some(isSelector) && (attribute || !hasBlocks)) return [];
    if (attribute) return this.inValue(attribute.value, steps, parent.type);
    if (!hasBlocks) {
      if (isBlock(parent.type, path, schema))
        return appendBlock(this.doc, parent, this.newItem(parent.type, path, schema));
      return setAttribute(this.doc, parent, name, this.newValue(steps));
    }
    const { blocks, rest, ambiguous } = selectBlocks(parent, path);
    if (ambiguous)
      this.refuse(`dynamic blocks hide which "${name}" has that index. Leave the index out to write in each`);
    if (blocks.length === 0 && !isSelector(steps[0]))
      this.refuse(`there are not that many "${name}" blocks. Correct the index`);
    if (rest.length === 0) this.refuse('it is a block. Name an argument inside it');
    return blocks.flatMap((block) => {
      const content =
        holderOf(block, rest) ??
        this.refuse(`the dynamic "${name}" block has no content. Correct the module`);
      return this.inBlock(content, rest, bodyOf(childOf(schema, name)));
    });
  }

  private inValue(value: Expression, steps: Path, parentType: string): Splice[] {
    const [key, ...rest] = steps;
    if (key === undefined) return this.leaf.update(this.doc, value);
    const child = childValue(value, key);
    if (child) return this.inValue(child, rest, '');
    const object = finalObject(value);
    // A deeper key in a merged object would hide its siblings in what comes before.
    if (object && (object === value || rest.length === 0))
      return setObjectKey(this.doc, object, key, this.newValue(rest));
    const code = embeddable(sourceOf(this.doc, value));
    const entry = `${toKey(key)} = ${embeddable(this.newValue(rest))}`;
    if (code === 'null') return replaceExpression(this.doc, value, this.newValue(steps));
    if (parentType === 'required_providers' && value.kind === 'literal') {
      return replaceExpression(
        this.doc,
        value,
        `{\n${key === 'version' ? '' : `version = ${code}\n`}${entry}\n}`,
      );
    }
    if (rest.length > 0 || isIndex(key) || ['literal', 'template', 'tuple'].includes(value.kind)) {
      this.refuse('the value above it is no object written out in the code. Set that whole value instead');
    }
    return replaceExpression(this.doc, value, `merge(${code}, { ${entry} })`);
  }

  private newItem(parentType: string, path: Path, schema: BodySchema): string {
    const [name = '', ...steps] = path;
    if (!isBlock(parentType, path, schema)) return `${name} = ${this.newValue(steps)}`;
    const rest = steps[0] === '0' ? steps.slice(1) : steps;
    if (!isIdentifier(rest[0] ?? '')) this.refuse(`there is no such "${name}" block. Correct the path`);
    if (
      ['provisioner', 'backend', 'provider_meta', 'precondition', 'postcondition', 'validation'].includes(
        name,
      )
    ) {
      this.refuse(
        `there is no "${name}" block, and one argument does not make one. Guard the edit with "when: { has: ... }"`,
      );
    }
    return `${name} {\n${this.newItem(name, rest, bodyOf(childOf(schema, name)))}\n}`;
  }

  private newValue([key, ...rest]: Path): string {
    if (key === undefined) return this.leaf.initial;
    if (isIndex(key)) this.refuse('the list that it indexes is not there. Set the whole list instead');
    return `{\n${toKey(key)} = ${this.newValue(rest)}\n}`;
  }

  private refuse(why: string): never {
    throw new EditError(`${this.shown} cannot be written: ${why}`);
  }
}

function isBlock(parentType: string, [name = '', step]: Path, schema: BodySchema): boolean {
  const node = childOf(schema, name);
  if (node || step === undefined) return node?.kind === 'block';
  return !ARGUMENTS_ONLY.has(parentType) && !USUAL_MAPS.has(name) && (isIndex(step) || isIdentifier(step));
}
