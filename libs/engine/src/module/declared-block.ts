import { findAttribute, findBlocks, literalValue, type Block, type Body } from '@forkless/hcl';
import { IGNORE_CHANGES, REPLACE_TRIGGERED_BY, samePath, withoutIndexes, type Path } from '../paths';
import type { TopBlock } from './top-block';

/** The blocks of this type in a body: static ones, and the `dynamic` ones that generate it. */
export function nestedBlocks(body: Body, type: string): Block[] {
  return body.blocks.filter((block) => (block.type === 'dynamic' ? block.labels[0] : block.type) === type);
}

/** The body in which a nested block's arguments stand. */
export function contentOf(block: Block): Block | undefined {
  return block.type === 'dynamic' ? findBlocks(block.body, 'content')[0] : block;
}

export function stringArgument(body: Body, name: string): string | undefined {
  const attribute = findAttribute(body, name);
  const value = attribute && literalValue(attribute.value);
  return typeof value === 'string' ? value : undefined;
}

/** How code refers to a block. All `terraform` blocks share one address, and so do all `locals`. */
export function addressOf({ type, labels, body }: Block): string {
  if (type === 'resource') return labels.join('.');
  const alias = type === 'provider' ? stringArgument(body, 'alias') : undefined;
  return [type === 'variable' ? 'var' : type, ...labels, ...(alias === undefined ? [] : [alias])].join('.');
}

/** Blocks that an override file merges argument by argument. Any other kind it replaces whole. */
const MERGED_BLOCKS = new Set(['lifecycle', 'required_providers']);

/** One thing that a module declares, with every block that has a say in it. */
export class DeclaredBlock {
  readonly kind: string;
  readonly labels: readonly string[];
  /** A resource's or data source's type; for other blocks, their kind. */
  readonly type: string;
  readonly name: string;
  readonly address: string;
  /** The declaration, then what override files say, in the order in which they are merged. */
  readonly layers: TopBlock[];

  constructor(readonly base: TopBlock) {
    const { type, labels } = base.block;
    this.kind = type;
    this.labels = labels;
    this.type = labels.length > 1 ? (labels[0] ?? type) : type;
    this.name = labels.at(-1) ?? type;
    this.address = addressOf(base.block);
    this.layers = [base];
  }

  /** The layer whose value for this argument or path counts. Where none has one, the layer to write it in. */
  layerFor(nameOrPath: string | Path): TopBlock {
    if (this.layers.length === 1) return this.base;
    const path = typeof nameOrPath === 'string' ? [nameOrPath] : withoutIndexes(nameOrPath);
    const [name = '', key] = path;
    // Clients refuse or drop these in an override file.
    if (name === 'depends_on' || samePath(path, REPLACE_TRIGGERED_BY)) return this.base;
    const holders = this.layers.filter(({ block }) => holds(block.body, name));
    if (key === undefined || !MERGED_BLOCKS.has(name)) return holders.at(-1) ?? this.base;
    const winner = holders.findLast(({ block }) =>
      findBlocks(block.body, name).some(({ body }) => holds(body, key) && !isEmptyIgnoreList(body, path)),
    );
    return winner ?? (name === 'lifecycle' ? undefined : holders[0]) ?? this.base;
  }
}

function holds(body: Body, name: string): boolean {
  return findAttribute(body, name) !== undefined || nestedBlocks(body, name).length > 0;
}

/** An empty `ignore_changes` overrides nothing. */
function isEmptyIgnoreList(lifecycle: Body, path: Path): boolean {
  const list = samePath(path, IGNORE_CHANGES) ? findAttribute(lifecycle, 'ignore_changes')?.value : undefined;
  return list?.kind === 'tuple' && list.items.length === 0;
}
