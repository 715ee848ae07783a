import { posix } from 'node:path';
import { findAttribute, sourceOf } from '@forkless/hcl';
import { parseSource } from '@forkless/module-source';
import type { ProviderSchemas } from '../model/provider-schemas';
import type { ConfigFile } from './config-file';
import { stringArgument, DeclaredBlock } from './declared-block';
import { TopBlock } from './top-block';

/** Blocks without labels of which a module may hold any number, each its own. */
const UNNAMED_KINDS = new Set(['moved', 'import', 'removed']);

/**
 * A directory's code as one client reads it. A directory with `.tofu` files has two of these,
 * which share the files that both clients read.
 */
export class ModuleDir {
  private readonly all = new Set<DeclaredBlock>();
  private readonly byAddress = new Map<string, DeclaredBlock>();
  private unedited: ModuleDir | undefined;

  constructor(
    readonly dir: string,
    readonly files: readonly ConfigFile[],
    readonly schemas: ProviderSchemas,
    /** The views of this directory, one for each way to read it. This one joins them. */
    private readonly views: ModuleDir[] = [],
  ) {
    views.push(this);
    for (const file of files) for (const block of file.blocks) this.register(block);
  }

  get blocks(): TopBlock[] {
    return this.targets.flatMap(({ layers }) => layers);
  }

  get size(): number {
    return this.all.size;
  }

  get targets(): DeclaredBlock[] {
    return [...this.all];
  }

  /** The module as it was before any edit. */
  get original(): ModuleDir {
    if (this.unedited) return this.unedited;
    const module = (this.unedited = new ModuleDir(this.dir, [], this.schemas));
    for (const { owner, originalDoc, original, added } of this.files.flatMap(({ blocks }) => blocks)) {
      if (!added) module.register(new TopBlock(owner, originalDoc, original));
    }
    return module;
  }

  find(address: string): DeclaredBlock | undefined {
    return this.byAddress.get(address);
  }

  ofKind(kind: string): DeclaredBlock[] {
    return this.targets.filter((target) => target.kind === kind);
  }

  /** The `module` blocks whose source is a local path, and the directory that each leads to. */
  get calls(): { target: DeclaredBlock; dir: string }[] {
    return this.ofKind('module').flatMap((target) => {
      const source = parseSource(callArgument(target, 'source') ?? '');
      if (source.kind !== 'local') return [];
      return [{ target, dir: posix.join(this.dir, source.path).replace(/\/$/, '') }];
    });
  }

  /** The views that read a block's file: two where Terraform and OpenTofu differ, and both read it. */
  viewsOf({ owner }: TopBlock): ModuleDir[] {
    return this.views.filter(({ files }) => files.some((file) => file === owner));
  }

  /** Adds one block, after `beside` in its file. */
  addBlock(beside: TopBlock, code: string): TopBlock {
    const added = beside.owner.add(beside, code);
    for (const module of this.viewsOf(beside)) module.register(added);
    return added;
  }

  removeTarget(target: DeclaredBlock): void {
    for (const layer of target.layers) layer.removed = true;
    for (const module of new Set(target.layers.flatMap((layer) => this.viewsOf(layer)))) {
      for (const gone of module.targets.filter(({ base }) => base.removed)) {
        module.all.delete(gone);
        module.byAddress.delete(gone.address);
      }
    }
  }

  private register(block: TopBlock): void {
    const target = new DeclaredBlock(block);
    const known = UNNAMED_KINDS.has(target.kind) ? undefined : this.byAddress.get(target.address);
    if (known && (block.owner.override || target.labels.length === 0)) {
      const firstOverride = block.owner.override ? -1 : known.layers.findIndex(({ owner }) => owner.override);
      known.layers.splice(firstOverride === -1 ? known.layers.length : firstOverride, 0, block);
      return;
    }
    this.all.add(target);
    if (!known) this.byAddress.set(target.address, target);
  }
}

/** A module call's `source` or `version`. One that is no plain string, as OpenTofu allows, comes as its code. */
export function callArgument(target: DeclaredBlock, name: 'source' | 'version'): string | undefined {
  const { doc, block } = target.layerFor(name);
  const attribute = findAttribute(block.body, name);
  return attribute && (stringArgument(block.body, name) ?? sourceOf(doc, attribute.value));
}
