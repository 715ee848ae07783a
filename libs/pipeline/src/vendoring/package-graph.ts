import { posix } from 'node:path';
import { withoutManifests } from '@forkless/artifact';
import { matchesGlob, type PackageCall, type PackageFiles, type RemoteCall } from '@forkless/engine';
import {
  isConstraint,
  isPublicRegistry,
  moduleId,
  parseRegistrySource,
  type PolicyRule,
  Refusal,
  type RegistrySource,
  satisfies,
  shown,
} from '@forkless/model';
import type { BuildRequest, NestedPackage } from '../build-request';
import type { Patch, Patched } from '../patch-one';
import { calledFrom } from '../reachable';
import { BuildBudget, HCL_FILE } from './build-limits';

export type Link =
  | { readonly call: RemoteCall; readonly target: PackageNode; readonly subdir: string }
  | { readonly call: RemoteCall; readonly target: null; readonly reason: string };

/** One version of one module, however many calls lead to it. */
export interface PackageNode {
  readonly module: string | null;
  readonly version: string | null;
  readonly label: string;
  readonly source: NestedPackage;
  /** The source's, without any manifest. */
  readonly files: PackageFiles;
  readonly depth: number;
  /** The rules that match it or one of its callers, in the policy's order. */
  rules: readonly PolicyRule[];
  readonly calledDirs: Set<string>;
  patched: Patched;
  /** The patched directories in use: of a nested package, only those that its callers reach. */
  dirs: readonly string[];
  links: readonly Link[];
}

const NOT_PATCHED_YET: Patched = {
  ok: false,
  changed: new Map(),
  rules: [],
  controls: [],
  patchedDirs: [],
  skipped: [],
  warnings: [],
  localCalls: [],
  remoteCalls: [],
  usesPathModule: false,
};

/** Fetches and patches the package and, recursively, each registry module that it calls. */
export const patchGraph = (request: BuildRequest, patch: Patch): Promise<PackageNode> =>
  new GraphBuilder(request, patch).run();

class GraphBuilder {
  private readonly nodes = new Map<string, PackageNode>();
  private readonly versions = new Map<string, string | null>();
  private readonly budget = new BuildBudget();
  private readonly toVisit = new Set<PackageNode>();
  private readonly toPatch = new Set<PackageNode>();
  /** The calls by which each nested package was first reached. */
  private readonly callers = new Map<PackageNode, readonly PackageCall[]>();

  constructor(
    private readonly request: BuildRequest,
    private readonly patch: Patch,
  ) {}

  async run(): Promise<PackageNode> {
    const { module, version, source } = this.request;
    if (module && version) this.checkAllowed(moduleId(module), version);
    const root = this.add(module && moduleId(module), version, source, 0);
    // A later caller can bring a visited package more rules or directories; it then goes to the back again.
    for (const node of this.toVisit) {
      this.toVisit.delete(node);
      await this.visit(node);
    }
    return root;
  }

  private add(
    module: string | null,
    version: string | null,
    source: NestedPackage,
    depth: number,
  ): PackageNode {
    this.budget.spend(source.files, depth);
    const matches = ({ modules }: PolicyRule) =>
      modules === null || modules.some((glob) => module !== null && matchesGlob(glob.toLowerCase(), module));
    const node: PackageNode = {
      module,
      version,
      label: module ? `${module} ${version}` : 'the module',
      source,
      files: withoutManifests(source.files),
      depth,
      rules: this.request.policy.rules.filter((rule) => !rule.leftOut && matches(rule)),
      calledDirs: new Set(),
      patched: NOT_PATCHED_YET,
      dirs: [],
      links: [],
    };
    this.nodes.set(node.label, node);
    this.toVisit.add(node);
    this.toPatch.add(node);
    return node;
  }

  private async visit(node: PackageNode): Promise<void> {
    const { policy, controlsUrl } = this.request;
    if (this.toPatch.delete(node)) {
      node.patched = await this.patch({
        label: node.label,
        // The rest would only be copied to a thread and back.
        files: new Map([...node.files].filter(([path]) => HCL_FILE.test(path))),
        rules: node.rules.map(({ definition, params }) => ({ definition, params })),
        controlIds: policy.controls.filter(({ leftOut }) => !leftOut).map(({ id }) => id),
        controlsUrl,
        calledDirs: [...node.calledDirs],
        callers: this.callers.get(node) ?? [],
      });
    }
    const { patchedDirs, localCalls, remoteCalls } = node.patched;
    const called = calledFrom(node.calledDirs, localCalls);
    node.dirs = node.depth === 0 ? patchedDirs : patchedDirs.filter((dir) => called.has(dir));
    const links: Link[] = [];
    for (const call of remoteCalls.filter(({ file }) => node.dirs.includes(posix.dirname(file)))) {
      links.push(await this.link(node, call));
    }
    node.links = links;
  }

  private async link(caller: PackageNode, call: RemoteCall): Promise<Link> {
    const source = parseRegistrySource(call.source);
    if (!source) return { call, target: null, reason: 'Its source is no registry address.' };
    if (!isPublicRegistry(source.host)) return { call, target: null, reason: 'It is on another registry.' };
    try {
      const target = await this.find(source, call.version?.trim() || null, caller.depth + 1);
      if (!target) return { call, target: null, reason: 'It was not fetched.' };
      this.inherit(target, caller, source.subdir);
      if (target.depth > caller.depth && !this.callers.has(target)) {
        const above = this.callers.get(caller) ?? [];
        this.callers.set(target, [...above, { files: caller.files, call, subdir: source.subdir }]);
      }
      return { call, target, subdir: source.subdir };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const where = `In ${caller.label}, ${call.file} calls ${call.source} as module ${shown(call.name)}.`;
      throw new Refusal(error.code, `${where} ${error.message}`, { cause: error.cause });
    }
  }

  private async find({ address }: RegistrySource, constraint: string | null, depth: number) {
    if (constraint !== null && !isConstraint(constraint)) {
      throw new Refusal('invalid_hcl', `${shown(constraint)} is no version constraint. Have the call fixed.`);
    }
    const module = moduleId(address);
    const key = `${module} ${constraint}`;
    if (!this.versions.has(key))
      this.versions.set(key, await this.request.modules.resolve(address, constraint));
    const version = this.versions.get(key);
    if (!version) return undefined;
    const known = this.nodes.get(`${module} ${version}`);
    if (known) return known;
    this.checkAllowed(module, version);
    return this.add(module, version, await this.request.modules.fetch(address, version), depth);
  }

  private inherit(target: PackageNode, caller: PackageNode, subdir: string): void {
    if (subdir !== '.' && ![...target.files.keys()].some((path) => path.startsWith(`${subdir}/`))) {
      throw new Refusal(
        'invalid_package',
        `${target.label} has no folder ${shown(subdir)}. Have the call fixed.`,
      );
    }
    const rules = this.request.policy.rules.filter(
      (rule) => target.rules.includes(rule) || caller.rules.includes(rule),
    );
    const hasNewRules = rules.length > target.rules.length;
    const hasNewDir = !target.calledDirs.has(subdir);
    target.rules = rules;
    target.calledDirs.add(subdir);
    if (hasNewRules || hasNewDir) this.toVisit.add(target);
    if (hasNewRules || (hasNewDir && !target.patched.patchedDirs.includes(subdir))) this.toPatch.add(target);
  }

  private checkAllowed(module: string, version: string): void {
    const { allowedModules } = this.request.policy;
    const allows = (entry: { module: string; versions?: string }) =>
      matchesGlob(entry.module.toLowerCase(), module) &&
      (!entry.versions || satisfies(version, entry.versions));
    if (allowedModules && !allowedModules.some(allows)) {
      throw new Refusal(
        'not_allowed',
        `The Baseline does not allow ${module} ${version}. Ask an admin to add it to the allowed modules.`,
      );
    }
  }
}
