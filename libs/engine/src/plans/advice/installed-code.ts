import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { ModuleView } from '../../controls/module-view';
import type { PackageFiles } from '../../model/package-files';
import type { ProviderSchemas } from '../../model/provider-schemas';
import { isConfigFile } from '../../module/config-name';
import { loadDirectory } from '../../module/load-directory';
import type { ModuleDir } from '../../module/module-dir';
import { remembered } from '../maps';
import type { ModuleReader } from '../plan';

/** One module on the way from the root to a resource. */
export interface Stop {
  readonly view: ModuleView;
  /** Relative to the configuration's folder. */
  readonly dir: string;
  /** Only local calls lead to it, so its code is the user's to change. */
  readonly isOwn: boolean;
  /** The `module` block that calls it, in the stop before. */
  readonly call: string;
  readonly package: Package;
  /** Equal for two stops with the same code and calls above them, whichever call of the root they lie in. */
  readonly way: string;
}

interface Package {
  readonly number: number;
  readonly views: ReadonlyMap<string, ModuleView>;
}

interface Loaded {
  readonly id: string;
  readonly module: ModuleDir;
}

/**
 * The configuration's code, parsed as far as it is asked for. A client installs a copy of a package for each call,
 * and equal copies share their views here.
 */
export class InstalledCode {
  private readonly chains = new Map<string, readonly Stop[]>();
  private readonly modules = new Map<string, ModuleDir | undefined>();
  private readonly packages = new Map<string, Package>();

  constructor(
    private readonly readModule: ModuleReader,
    private readonly schemas: ProviderSchemas,
  ) {}

  /** From the root to the module with this key. It ends early where code is missing or does not parse. */
  chainTo(key: string): readonly Stop[] {
    return remembered(this.chains, key, () => {
      const names = key ? key.split('.') : [];
      const above = key ? this.chainTo(names.slice(0, -1).join('.')) : [];
      const stop = above.length === names.length ? this.stopAt(key, above) : undefined;
      return stop ? [...above, stop] : above;
    });
  }

  private stopAt(key: string, above: readonly Stop[]): Stop | undefined {
    const parent = above.at(-1);
    const call = `module.${key.slice(key.lastIndexOf('.') + 1)}`;
    const dir = this.readModule(key)?.dir;
    if (dir === undefined || (parent && !parent.view.module.find(call))) return undefined;
    const local = parent?.view.module.calls.find(({ target }) => target.address === call);
    const isOwn = !parent || (parent.isOwn && local !== undefined);
    // Each call of the root starts a package, so that the root's own resources are no module's companions.
    const inner = above.length > 1 ? parent : undefined;
    const [held, within] = inner && local ? [inner.package, local.dir] : [this.packageAt(key), '.'];
    const view = held.views.get(within);
    const way = `${inner ? `${inner.way} ${call}` : above.length} ${held.number} ${isOwn}`;
    return view && { view, dir, isOwn, call, package: held, way };
  }

  private packageAt(entry: string): Package {
    const keys = new Map([['.', entry]]);
    const loaded: Loaded[] = [];
    for (const [dir, key] of keys) {
      const found = this.load(key, dir);
      if (found) loaded.push(found);
      for (const call of (entry && found?.module.calls) || [])
        if (!keys.has(call.dir)) keys.set(call.dir, `${key}.${call.target.name}`);
    }
    const id = loaded.map((each) => each.id).join();
    const modules = loaded.map(({ module }) => module);
    return remembered(this.packages, id, () => ({
      number: this.packages.size,
      views: new Map(ModuleView.of(modules, []).map((view) => [view.dir, view])),
    }));
  }

  private load(key: string, dir: string): Loaded | undefined {
    const given = [...(this.readModule(key)?.files ?? [])].filter(([path]) => isConfigFile(path));
    const files = new Map(given.map(([path, file]) => [posix.basename(path), file]));
    const hash = createHash('sha256').update(dir);
    for (const [name, { content }] of files) hash.update(`\0${name}\0`).update(content);
    const id = hash.digest('hex');
    const module = remembered(this.modules, id, () => this.parse(files, dir));
    return module && { id, module };
  }

  private parse(files: PackageFiles, dir: string): ModuleDir | undefined {
    try {
      const directory = loadDirectory(files, dir, [...files.keys()].sort(), this.schemas);
      // Rendering gives each block its line.
      for (const file of directory.files) file.render();
      // Where the clients read different files, someone wrote those for OpenTofu in order to use it.
      return directory.modules.at(-1);
    } catch {
      return undefined;
    }
  }
}
