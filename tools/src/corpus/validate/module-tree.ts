import { posix } from 'node:path';
import { providerSchemas } from '@forkless/catalog';
import { type CallChange, type PackageFiles, patchPackage, rewriteRemoteCalls } from '@forkless/engine';
import { type ModuleAddress, moduleId, Refusal } from '@forkless/model';
import { type ModuleSource, parseSource } from '@forkless/module-source';
import { type NestedModules, upstreamModules } from '@forkless/pipeline';
import type { Upstream } from '@forkless/upstream';
import { repositoryOf } from '../repositories';

export const CONFIGURATION = /\.(tf|tofu)(\.json)?$/;

function isCallOf(address: ModuleAddress, source: ModuleSource): boolean {
  if (source.kind === 'registry') return moduleId(source.address) === moduleId(address);
  return source.kind === 'remote' && source.location.replace(/\.git$/, '').endsWith(repositoryOf(address));
}

/**
 * Packages side by side, each in a folder, with every call between them made a local path. So a client fetches nothing,
 * and an example that names its own module by address calls the files beside it, patched or not.
 */
export class ModuleTree {
  /** By folder. */
  private readonly packages = new Map<string, PackageFiles>();
  private readonly callees = new Map<string, string[]>();
  /** The source of a call that leads out of the corpus, by the directory that makes it. */
  private readonly unavailable = new Map<string, string>();
  private readonly codes = new Map<string, string>();
  private readonly modules: NestedModules;

  constructor(upstream: Upstream) {
    this.modules = upstreamModules(upstream);
  }

  /** `examples` are linked too, beside the directories that ship. */
  async add(folder: string, address: ModuleAddress, files: PackageFiles, examples: readonly string[] = []) {
    this.packages.set(folder, files);
    const read = patchPackage({ files, rules: [], schemas: providerSchemas(), calledDirs: examples });
    for (const { from, to } of read.localCalls) this.link(posix.join(folder, from), posix.join(folder, to));

    const changes: CallChange[] = [];
    for (const call of read.remoteCalls) {
      const from = posix.join(folder, posix.dirname(call.file));
      const source = parseSource(call.source);
      const target = isCallOf(address, source) ? folder : await this.addCalled(source, call.version);
      if (target === undefined || source.kind === 'local') {
        this.unavailable.set(from, call.source);
        continue;
      }
      const to = posix.join(target, source.subdir);
      this.link(from, to);
      changes.push({ call, source: `./${posix.relative(from, to)}`, version: null });
    }
    this.packages.set(folder, rewriteRemoteCalls(files, changes));
  }

  calledBy(dir: string): string[] {
    return this.callees.get(dir) ?? [];
  }

  /** The directory, and all that it calls at any depth. */
  reach(dir: string): string[] {
    const found = new Set([dir]);
    for (const from of found) for (const to of this.calledBy(from)) found.add(to);
    return [...found];
  }

  missingModules(dir: string): string[] {
    return this.reach(dir).flatMap((reached) => this.unavailable.get(reached) ?? []);
  }

  /** The text of a directory's configuration files. */
  code(dir: string): string {
    const code =
      this.codes.get(dir) ??
      this.filesBelow(dir)
        .filter(([path]) => CONFIGURATION.test(path) && !path.includes('/'))
        .map(([path, content]) => `# ${path}\n${Buffer.from(content).toString()}\n`)
        .join('');
    this.codes.set(dir, code);
    return code;
  }

  /** With paths from that directory. */
  filesBelow(dir: string): [string, Uint8Array][] {
    const [folder = ''] = dir.split('/');
    return [...(this.packages.get(folder) ?? [])]
      .filter(([path]) => `${folder}/${path}`.startsWith(`${dir}/`))
      .map(([path, { content }]) => [`${folder}/${path}`.slice(dir.length + 1), content]);
  }

  private link(from: string, to: string): void {
    this.callees.set(from, [...this.calledBy(from), to]);
  }

  private async addCalled(source: ModuleSource, constraint: string | null): Promise<string | undefined> {
    if (source.kind !== 'registry') return undefined;
    try {
      const version = await this.modules.resolve(source, constraint, undefined);
      if (!version) return undefined;
      const folder = `called_${moduleId(source.address)}_${version}`.replace(/\W/g, '_');
      if (!this.packages.has(folder)) {
        await this.add(folder, source.address, (await this.modules.fetch(source, version)).files);
      }
      return folder;
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }
}
