import { isDeepStrictEqual } from 'node:util';
import { withoutManifests } from '@forkless/artifact';
import type { MissingCall, PackageCall, RemoteCall } from '@forkless/engine';
import { moduleId, type PolicyControl, Refusal, shown } from '@forkless/model';
import { isPublicRegistry, parseSource, printSource } from '@forkless/module-source';
import { controlIn } from '@forkless/policy';
import type { BuildRequest, NestedPackage } from '../build-request';
import type { Patch } from '../patch-one';
import { calledFrom } from '../reachable';
import { brokenPackage } from './broken-calls';
import { BuildBudget, HCL_FILE } from './build-limits';
import { CallTargets, checkAllowed, isLasting, notVendored, type Target } from './call-targets';
import { type Identity, LOCAL_FOLDER, releaseIdentity } from './identity';
import { isFor, needsWholePackage, passesOn, ruleUses } from './node-policy';
import { OptionalCalls } from './optional-calls';
import { hasFolder, inUse, type Link, NOT_PATCHED, type PackageNode } from './package-node';
import { dirCalled, outwardPaths, partAt, splitSurroundings } from './surroundings';

/** Fetches and patches the package and, recursively, each module that it calls. */
export async function patchGraph(request: BuildRequest, patch: Patch): Promise<PackageNode> {
  const targets = new CallTargets(request);
  const optional = new OptionalCalls(request.policy);
  // A package that is given up has passed its rules on by then, so the build starts over without it.
  for (;;) {
    const root = await new GraphBuilder(request, patch, targets, optional).run();
    if (root) return root;
  }
}

class GraphBuilder {
  private readonly nodes = new Map<string, PackageNode>();
  private readonly budget = new BuildBudget();
  private readonly toVisit = new Set<PackageNode>();
  private readonly toPatch = new Set<PackageNode>();
  /** The calls by which each nested package was first reached. */
  private readonly callers = new Map<PackageNode, readonly PackageCall[]>();
  private written = 0;

  constructor(
    private readonly request: BuildRequest,
    private readonly patch: Patch,
    private readonly targets: CallTargets,
    private readonly optional: OptionalCalls,
  ) {}

  /** Undefined if an optional package had to be given up. */
  async run(): Promise<PackageNode | undefined> {
    const { module, version, source } = this.request;
    if (module && version) checkAllowed(this.request, moduleId(module), version);
    this.budget.spend(source.files, 0);
    const root = this.add(
      module && version ? releaseIdentity(moduleId(module), version) : LOCAL_FOLDER,
      source,
      0,
    );
    this.toVisit.add(root);
    // A later caller can bring a visited package more rules or directories; it then goes to the back again.
    for (const node of this.toVisit) {
      this.toVisit.delete(node);
      try {
        await this.visit(node);
      } catch (error) {
        return this.optional.giveUp(node, error);
      }
    }
    const broken = brokenPackage(root, this.nodes.values());
    if (broken) return this.optional.giveUp(broken.node, broken.refusal);
    return this.optional.giveUpUnpatchable(this.nodes.values()) ? undefined : root;
  }

  private add(identity: Identity, fetched: NestedPackage, depth: number, owner?: PackageNode): PackageNode {
    const lineage = identity.release ? [identity.release.module] : [];
    // A nested package without an address gets only what its callers pass on.
    const hasOwnRules = depth === 0 || identity.release !== null;
    const node: PackageNode = {
      ...identity,
      fetched,
      files: withoutManifests(fetched.files),
      depth,
      owner,
      parts: [],
      needsCopy: false,
      rules: this.request.policy.rules.filter(
        (rule) => hasOwnRules && !rule.leftOut && isFor(rule, identity),
      ),
      lineage,
      controls: this.controlsFor(lineage),
      calledDirs: new Set(),
      patched: NOT_PATCHED,
      dirs: [],
      links: [],
    };
    this.nodes.set(node.label, node);
    this.toPatch.add(node);
    return node;
  }

  private controlsFor(lineage: readonly string[]): PolicyControl[] {
    const applied = this.request.policy.controls.filter(({ leftOut }) => !leftOut);
    return applied.map((control) => controlIn(control, lineage));
  }

  private async visit(node: PackageNode): Promise<void> {
    if (this.toPatch.delete(node)) await this.runEngine(node);
    const { patchedDirs, localCalls, remoteCalls, missingCalls } = node.patched;
    const called = calledFrom(node.calledDirs, localCalls);
    node.dirs = node.depth === 0 ? patchedDirs : patchedDirs.filter((dir) => called.has(dir));
    if (outwardPaths(node).followed.length > 0) this.partsAround(node);
    const links = missingCalls.flatMap((missing) => this.linkAround(node, missing));
    for (const call of inUse(node, remoteCalls)) links.push(await this.link(node, call));
    node.links = links;
  }

  private async runEngine(node: PackageNode): Promise<void> {
    const { controlsUrl, organization } = this.request;
    const editsFiles = node.rules.some(({ definition }) => definition.edits.some(({ match }) => match.file));
    const rules = ruleUses(node);
    const patched = await this.patch({
      label: node.label,
      // The rest would only be copied to a thread and back.
      files: new Map([...node.files].filter(([path]) => editsFiles || HCL_FILE.test(path))),
      rules,
      controls: node.controls,
      controlsUrl,
      organization,
      calledDirs: [...node.calledDirs],
      onlyCalled: node.kind !== 'module' && !needsWholePackage(rules),
      mayHaveSurroundings: Boolean(node.owner ?? node.fetched.folder ?? node.fetched.unmended),
      // Only a control's message names them, and each holds a whole package.
      callers: (node.controls.length > 0 && this.callers.get(node)) || [],
      writtenElsewhere: this.written - node.patched.written,
    });
    this.written += patched.written - node.patched.written;
    node.patched = patched;
  }

  private partsAround(node: PackageNode): readonly PackageNode[] {
    const owner = node.owner ?? node;
    if (owner.parts.length > 0) return owner.parts;
    this.budget.spend(owner.fetched.surroundings?.files ?? new Map(), owner.depth);
    owner.parts = splitSurroundings(owner).map(([identity, part]) =>
      this.add(identity, part, owner.depth + 1, owner),
    );
    for (const part of owner.parts) this.optional.reach(part, owner, false);
    return owner.parts;
  }

  private linkAround(caller: PackageNode, missing: MissingCall): Link[] {
    const { call } = missing;
    const dir = inUse(caller, [call]).length > 0 ? dirCalled(caller, missing) : undefined;
    const found = dir === undefined ? undefined : partAt(this.partsAround(caller), dir);
    if (!found) return [];
    this.inherit(found.target, caller, call, found.subdir);
    return [{ call, source: parseSource(call.source), ...found }];
  }

  private async link(caller: PackageNode, call: RemoteCall): Promise<Link> {
    const source = parseSource(call.source);
    let wanted: Target | string | undefined;
    try {
      wanted = await this.targets.of(source, call, caller.lineage[0]?.split('/')[2] ?? 'aws');
      if (typeof wanted === 'object') wanted = this.optional.whyGivenUp(wanted) ?? wanted;
      if (typeof wanted === 'string') return { call, source, target: null, reason: wanted };
      const target = await this.packageAt(wanted, caller);
      if (source.kind === 'registry' && isPublicRegistry(source.host) && target.fetched.isPrivate)
        target.needsCopy = true;
      this.inherit(target, caller, call, wanted.subdir);
      return { call, source, target, subdir: wanted.subdir };
    } catch (error) {
      if (typeof wanted === 'object' && wanted.isOptional && isLasting(error))
        return { call, source, target: null, reason: notVendored(error) };
      if (!(error instanceof Refusal)) throw error;
      const where = `In ${caller.label}, ${call.file} calls ${printSource(source)} as module ${shown(call.name)}.`;
      throw new Refusal(error.code, `${where} ${error.message}`, { cause: error.cause });
    }
  }

  /** Adds the package when it is first asked for. */
  private async packageAt(wanted: Target, caller: PackageNode): Promise<PackageNode> {
    const { identity, subdir, isOptional } = wanted;
    const known = this.nodes.get(identity.label);
    const fetched = known?.fetched ?? (await wanted.fetch());
    if (!hasFolder(fetched.files, subdir)) {
      throw new Refusal(
        'invalid_package',
        `${identity.label} has no folder ${shown(subdir)}. Have the call fixed.`,
      );
    }
    if (known) return known;
    this.budget.spend(fetched.files, caller.depth + 1);
    const node = this.add(identity, fetched, caller.depth + 1);
    this.optional.reach(node, caller, isOptional);
    return node;
  }

  private inherit(target: PackageNode, caller: PackageNode, call: RemoteCall, subdir: string): void {
    if ((target.depth > caller.depth || target.owner) && !this.callers.has(target)) {
      const above = this.callers.get(caller) ?? [];
      this.callers.set(target, [...above, { files: caller.files, call, subdir }]);
    }
    const rules = this.request.policy.rules.filter(
      (rule) => target.rules.includes(rule) || (caller.rules.includes(rule) && passesOn(rule, target)),
    );
    const lineage = [...new Set([...target.lineage, ...caller.lineage])];
    const hasNewCaller = lineage.length > target.lineage.length;
    const controls = hasNewCaller ? this.controlsFor(lineage) : target.controls;
    const hasNewPolicy = rules.length > target.rules.length || !isDeepStrictEqual(controls, target.controls);
    const hasNewDir = !target.calledDirs.has(subdir);
    Object.assign(target, { rules, lineage, controls });
    target.calledDirs.add(subdir);
    if (hasNewPolicy || hasNewCaller || hasNewDir) this.toVisit.add(target);
    if (hasNewPolicy || (hasNewDir && !target.patched.patchedDirs.includes(subdir))) this.toPatch.add(target);
  }
}
