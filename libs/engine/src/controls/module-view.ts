import { walkBody } from '@forkless/hcl';
import { EditError } from '../errors';
import type { ProviderKnowledge } from '../model/provider-knowledge';
import { callArgument, type ModuleDir } from '../module/module-dir';
import type { DeclaredBlock } from '../module/declared-block';
import { requiresAtLeast } from '../operations/provider-requirements';
import { conditional, NULL, type Code } from './code/code';
import { fromSyntax } from './code/from-syntax';
import { addressesIn, memberAt, referenceOf } from './code/references';
import { blockScope, type ArgumentScope } from './compile/scope';
import type { Condition, PolicyTest } from './condition';

/** How many locals in a row are followed: they may name each other in a ring. */
const MAX_ALIASES = 16;

export interface Caller {
  readonly module: ModuleView;
  /** The `module` block. */
  readonly address: string;
}

/** A call from another package to one of this package's directories. */
export interface Entrance {
  readonly dir: string;
  readonly caller: Caller;
}

export interface ResourceBlock {
  readonly address: string;
  readonly scope: ArgumentScope;
  readonly target: DeclaredBlock;
}

/** A `module` block whose source is a directory of the same package. */
export interface LocalCall {
  readonly caller: ModuleView;
  readonly block: ResourceBlock;
  readonly module: ModuleView;
}

/** What controls ask of one module: its expressions, and what depends on what. */
export class ModuleView {
  readonly callers: Caller[] = [];
  /** The calls that it makes, and those of it, across which companions are seen. */
  readonly calls: LocalCall[] = [];
  readonly calledBy: LocalCall[] = [];
  private readonly dependencies = new Map<string, Set<string>>();
  private readonly byType = new Map<string, ResourceBlock[]>();

  private constructor(
    readonly module: ModuleDir,
    /** It is in a package that another calls, so no user calls it directly. */
    readonly isNested: boolean,
  ) {
    // A remedy's resources come last, as they do when it adds them, so that patching again gives the same checks.
    const isAdded = ({ name }: DeclaredBlock) => Number(name.startsWith('forkless_'));
    for (const target of module.ofKind('resource').sort((a, b) => isAdded(a) - isAdded(b))) {
      const sameType = this.byType.get(target.type) ?? [];
      sameType.push({ address: target.address, scope: scopeOf(target), target });
      this.byType.set(target.type, sameType);
    }
  }

  static of(modules: readonly ModuleDir[], entrances: readonly Entrance[]): ModuleView[] {
    const views = modules.map((module) => new ModuleView(module, entrances.length > 0));
    for (const view of views) {
      view.callers.push(...entrances.filter(({ dir }) => dir === view.dir).map(({ caller }) => caller));
    }
    // Only calls from the root down count: a wrapper beside it is not what users mean by the module.
    const reached = new Set(
      views.filter(({ dir, callers, isNested }) => (isNested ? callers.length > 0 : dir === '.')),
    );
    for (const parent of reached) {
      for (const { target, dir } of parent.module.calls) {
        for (const view of views.filter((candidate) => candidate.dir === dir && dir !== '.')) {
          view.callers.push({ module: parent, address: target.address });
          reached.add(view);
        }
      }
    }
    linkCalls(views);
    return views;
  }

  /** The module as it would be without one of its resources. */
  without({ target }: ResourceBlock): ModuleView {
    const view = new ModuleView(this.module, this.isNested);
    view.callers.push(...this.callers);
    view.calls.push(...this.calls);
    view.calledBy.push(...this.calledBy);
    view.byType.set(
      target.type,
      this.resources(target.type).filter((other) => other.target !== target),
    );
    return view;
  }

  get dir(): string {
    return this.module.dir;
  }

  get knowledge(): ProviderKnowledge | undefined {
    return this.module.schemas.knowledge;
  }

  meaningOf(test: PolicyTest): Condition {
    if (!this.knowledge) throw new EditError(`the provider schemas do not say how to read ${test.path}`);
    return this.knowledge.meaningOf(test);
  }

  /** Whether the module allows no older version of the resource's provider. */
  requiresProvider({ target }: ResourceBlock, version: string): boolean {
    return requiresAtLeast(this.module, target.type.split('_')[0] ?? '', version);
  }

  /** The addresses of the `module` blocks with this source. */
  callsTo(source: string): string[] {
    const calls = this.module.ofKind('module').filter((target) => callArgument(target, 'source') === source);
    return calls.map(({ address }) => address);
  }

  resources(type: string): readonly ResourceBlock[] {
    return this.byType.get(type) ?? [];
  }

  scope(address: string): ArgumentScope | undefined {
    const target = this.module.find(address);
    return target && scopeOf(target);
  }

  /** The expression of `local.NAME`; undefined for any other address. */
  local(address: string): Code | undefined {
    return address.startsWith('local.')
      ? this.scope('locals')?.argument(address.slice('local.'.length))
      : undefined;
  }

  /** What `local.a` or `local.a.b` stands for, as far as the code spells it out; any other code as it is. */
  resolved(code: Code, depth = 0): Code {
    const { address = '', rest = [] } = referenceOf(code) ?? {};
    const local = depth < MAX_ALIASES ? this.local(address) : undefined;
    const value = local && memberAt(local, rest);
    return value === undefined ? code : this.resolved(value, depth + 1);
  }

  addressesUsedBy(address: string): Set<string> {
    const known = this.dependencies.get(address);
    if (known) return known;
    const used = new Set(addressesIn(this.local(address) ?? NULL));
    const layers = address.startsWith('var.') ? [] : (this.module.find(address)?.layers ?? []);
    for (const { doc, block } of layers) {
      walkBody(block.body, ({ value }) =>
        addressesIn(fromSyntax(value, doc.text)).forEach((name) => used.add(name)),
      );
    }
    this.dependencies.set(address, used);
    return used;
  }

  /** The addresses, and what the locals among them refer to. */
  throughLocals(addresses: readonly string[]): Set<string> {
    return this.closure(addresses, (address) => address.startsWith('local.'));
  }

  /** Whether `from` is `to`, or must wait for it. */
  reaches(from: string, to: string): boolean {
    return this.closure([from], () => true).has(to);
  }

  /** Whether it is a resource or reads one, so that its value may be unknown until that is applied. */
  waitsForResource(address: string): boolean {
    return [...this.closure([address], () => true)].some(
      (used) => this.module.find(used)?.kind === 'resource',
    );
  }

  private closure(addresses: readonly string[], follows: (address: string) => boolean): Set<string> {
    const found = new Set(addresses);
    for (const address of found) {
      if (follows(address)) this.addressesUsedBy(address).forEach((used) => found.add(used));
    }
    return found;
  }
}

/** Leaves out a directory that Terraform and OpenTofu read differently, and calls of the root, whose inputs stay. */
function linkCalls(views: readonly ModuleView[]): void {
  const byDir = new Map<string, ModuleView | undefined>();
  for (const view of views) byDir.set(view.dir, byDir.has(view.dir) ? undefined : view);
  for (const caller of views.filter((view) => byDir.get(view.dir))) {
    for (const { target, dir } of caller.module.calls) {
      const module = dir === '.' ? undefined : byDir.get(dir);
      if (!module) continue;
      const call = { caller, module, block: { address: target.address, scope: scopeOf(target), target } };
      caller.calls.push(call);
      module.calledBy.push(call);
    }
  }
}

/** OpenTofu's `lifecycle.enabled` is read as the `count` that it stands for. */
function scopeOf(target: DeclaredBlock): ArgumentScope {
  const scope = blockScope((name) => {
    const { doc, block } = target.layerFor(name);
    return { doc, body: block.body };
  });
  const enabledCount = (): Code | undefined => {
    const enabled = lifecycleArgument(target, 'enabled');
    return enabled && conditional(enabled, 1, 0);
  };
  return {
    ...scope,
    argument: (name) => scope.argument(name) ?? (name === 'count' ? enabledCount() : undefined),
  };
}

export function lifecycleArgument(target: DeclaredBlock, name: string): Code | undefined {
  const { doc, block } = target.layerFor(['lifecycle', name]);
  const [lifecycle] = blockScope(() => ({ doc, body: block.body })).nested('lifecycle');
  return lifecycle?.scope.argument(name);
}
