import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { withoutManifests } from '@forkless/artifact';
import type { PackageCall, PackageFiles, RemoteCall } from '@forkless/engine';
import {
  isAllowed,
  isConstraint,
  type PolicyControl,
  type PolicyRule,
  Refusal,
  shown,
} from '@forkless/model';
import { type ModuleSource, parseSource, printSource, sourceOfAddress } from '@forkless/module-source';
import { allowedRanges, controlIn, reaches, rulesOut } from '@forkless/policy';
import type { BuildRequest, NestedPackage } from '../build-request';
import type { Patch, Patched } from '../patch-one';
import { calledFrom } from '../reachable';
import { BuildBudget, HCL_FILE } from './build-limits';
import { moduleOf, type Pin, pinnable, type PinnableSource } from './pin';

export type Link = { readonly call: RemoteCall; readonly source: ModuleSource } & (
  | { readonly target: PinnedNode; readonly subdir: string }
  | { readonly target: null; readonly reason: string }
);

/** Any package but a local folder, which only the root can be. */
type PinnedNode = PackageNode & { readonly pin: Pin };

/** One version of one module, however many calls lead to it. */
export interface PackageNode {
  /** With the source of the first call that led here. Null for a local folder. */
  readonly pin: Pin | null;
  readonly label: string;
  readonly fetched: NestedPackage;
  /** The fetched files, without any manifest. */
  readonly files: PackageFiles;
  readonly depth: number;
  /** The rules that match it or one of its callers and are not for other versions of it, in the policy's order. */
  rules: readonly PolicyRule[];
  /** Its module, and all that call it. */
  lineage: readonly string[];
  /** Those that are not left out, with the settings that its lineage gives them. */
  controls: readonly PolicyControl[];
  readonly calledDirs: Set<string>;
  patched: Patched;
  /** The patched directories in use: of a nested package, only those that its callers reach. */
  dirs: readonly string[];
  links: readonly Link[];
}

const NOT_PATCHED_YET: Patched = {
  ok: false,
  changed: new Map(),
  removed: [],
  rules: [],
  controls: [],
  patchedDirs: [],
  skipped: [],
  warnings: [],
  localCalls: [],
  remoteCalls: [],
  usesPathModule: false,
  written: 0,
};

export const moduleIn = ({ pin }: PackageNode): string | null => pin && moduleOf(pin.source);

const releaseOf = ({ source, version }: Pin) => ({ module: moduleOf(source), version });

const labelOf = (pin: Pin | null): string => (pin ? `${moduleOf(pin.source)} ${pin.version}` : 'the module');

/** What the package holds once the rules have added and removed their files. */
export function patchedFiles({ files, patched }: PackageNode): PackageFiles {
  const result = new Map([...files, ...patched.changed]);
  for (const path of patched.removed) result.delete(path);
  return result;
}

/** Fetches and patches the package and, recursively, each registry module that it calls. */
export const patchGraph = (request: BuildRequest, patch: Patch): Promise<PackageNode> =>
  new GraphBuilder(request, patch).run();

class GraphBuilder {
  private readonly nodes = new Map<string, PinnedNode>();
  private readonly versions = new Map<string, string | null>();
  private readonly budget = new BuildBudget();
  private readonly toVisit = new Set<PackageNode>();
  private readonly toPatch = new Set<PackageNode>();
  /** The calls by which each nested package was first reached. */
  private readonly callers = new Map<PackageNode, readonly PackageCall[]>();
  private written = 0;

  constructor(
    private readonly request: BuildRequest,
    private readonly patch: Patch,
  ) {}

  async run(): Promise<PackageNode> {
    const { module, version, source } = this.request;
    const pin = module && version ? { source: sourceOfAddress(module), version } : null;
    const root = pin ? await this.packageAt(pin, 0, source) : this.add(null, source, 0);
    // A later caller can bring a visited package more rules or directories; it then goes to the back again.
    for (const node of this.toVisit) {
      this.toVisit.delete(node);
      await this.visit(node);
    }
    return root;
  }

  private add<P extends Pin | null>(pin: P, fetched: NestedPackage, depth: number) {
    this.budget.spend(fetched.files, depth);
    const module = pin && moduleOf(pin.source);
    const matches = (rule: PolicyRule) =>
      pin ? reaches(rule, releaseOf(pin)) : rule.modules === null && rule.versions === undefined;
    const lineage = module === null ? [] : [module];
    const node: PackageNode & { readonly pin: P } = {
      pin,
      label: labelOf(pin),
      fetched,
      files: withoutManifests(fetched.files),
      depth,
      rules: this.request.policy.rules.filter((rule) => !rule.leftOut && matches(rule)),
      lineage,
      controls: this.controlsFor(lineage),
      calledDirs: new Set(),
      patched: NOT_PATCHED_YET,
      dirs: [],
      links: [],
    };
    this.toVisit.add(node);
    this.toPatch.add(node);
    return node;
  }

  private controlsFor(lineage: readonly string[]): PolicyControl[] {
    const applied = this.request.policy.controls.filter(({ leftOut }) => !leftOut);
    return applied.map((control) => controlIn(control, lineage));
  }

  private async visit(node: PackageNode): Promise<void> {
    const { controlsUrl, organization } = this.request;
    if (this.toPatch.delete(node)) {
      const editsFiles = node.rules.some(({ definition }) =>
        definition.edits.some(({ match }) => match.file),
      );
      const patched = await this.patch({
        label: node.label,
        // The rest would only be copied to a thread and back.
        files: new Map([...node.files].filter(([path]) => editsFiles || HCL_FILE.test(path))),
        rules: node.rules.map((rule) => ({
          definition: rule.definition,
          params: rule.params,
          inherited: node.depth > 0 && !(rule.modules && node.pin && reaches(rule, releaseOf(node.pin))),
        })),
        controls: node.controls,
        controlsUrl,
        organization,
        calledDirs: [...node.calledDirs],
        callers: this.callers.get(node) ?? [],
        writtenElsewhere: this.written - node.patched.written,
      });
      this.written += patched.written - node.patched.written;
      node.patched = patched;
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
    const written = parseSource(call.source);
    const source = pinnable(written);
    if (typeof source === 'string') return { call, source: written, target: null, reason: source };
    try {
      const target = await this.find(source, call.version?.trim() || null, caller.depth + 1);
      if (!target) return { call, source, target: null, reason: 'It was not fetched.' };
      this.inherit(target, caller, source.subdir);
      if (target.depth > caller.depth && !this.callers.has(target)) {
        const above = this.callers.get(caller) ?? [];
        this.callers.set(target, [...above, { files: caller.files, call, subdir: source.subdir }]);
      }
      return { call, source, target, subdir: source.subdir };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const where = `In ${caller.label}, ${call.file} calls ${printSource(source)} as module ${shown(call.name)}.`;
      throw new Refusal(error.code, `${where} ${error.message}`, { cause: error.cause });
    }
  }

  private async find(source: PinnableSource, constraint: string | null, depth: number) {
    if (constraint !== null && !isConstraint(constraint)) {
      throw new Refusal('invalid_hcl', `${shown(constraint)} is no version constraint. Have the call fixed.`);
    }
    const key = `${moduleOf(source)} ${constraint}`;
    if (!this.versions.has(key)) {
      const { modules, policy } = this.request;
      const allowed = allowedRanges(policy.allowedModules, moduleOf(source));
      this.versions.set(key, await modules.resolve(source, constraint, allowed));
    }
    const version = this.versions.get(key);
    return version ? this.packageAt({ source, version }, depth) : undefined;
  }

  /** Adds the package when it is first asked for. The root comes already `fetched`. */
  private async packageAt(pin: Pin, depth: number, fetched?: NestedPackage): Promise<PinnedNode> {
    const known = this.nodes.get(labelOf(pin));
    if (known) return known;
    this.checkAllowed(pin);
    const node = this.add(pin, fetched ?? (await this.request.modules.fetch(pin.source, pin.version)), depth);
    this.nodes.set(node.label, node);
    return node;
  }

  private inherit(target: PinnedNode, caller: PackageNode, subdir: string): void {
    if (subdir !== '.' && ![...target.files.keys()].some((path) => path.startsWith(`${subdir}/`))) {
      throw new Refusal(
        'invalid_package',
        `${target.label} has no folder ${shown(subdir)}. Have the call fixed.`,
      );
    }
    const rules = this.request.policy.rules.filter(
      (rule) =>
        target.rules.includes(rule) ||
        (caller.rules.includes(rule) && !rulesOut(rule, releaseOf(target.pin))),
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

  private checkAllowed({ source, version }: Pin): void {
    const module = moduleOf(source);
    if (!isAllowed(version, allowedRanges(this.request.policy.allowedModules, module))) {
      throw new Refusal(
        'not_allowed',
        `The Baseline does not allow ${module} ${version}. Ask an admin to add it to the allowed modules.`,
      );
    }
  }
}
