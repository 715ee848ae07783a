import { posix } from 'node:path';
import type { PackageCall } from '../model/patch';
import type { ProviderSchemas } from '../model/provider-schemas';
import { configPathsByDir, loadDirectory } from '../module/load-directory';
import type { ModuleDir } from '../module/module-dir';
import { ModuleView, type Entrance } from './module-view';

/** Reads the calling packages, outermost first, down to the `module` blocks that call this one. */
export function entrancesFrom(callers: readonly PackageCall[], schemas: ProviderSchemas): Entrance[] {
  return callers.reduce<Entrance[]>((above, { files, call, subdir }) => {
    const pathsByDir = configPathsByDir(files);
    const dirs = new Set([
      ...(above.length > 0 ? above.map(({ dir }) => dir) : ['.']),
      posix.dirname(call.file),
    ]);
    const modules: ModuleDir[] = [];
    for (const dir of dirs) {
      const loaded = loadDirectory(files, dir, pathsByDir.get(dir) ?? [], schemas).modules;
      modules.push(...loaded);
      for (const local of loaded.flatMap(({ calls }) => calls))
        if (pathsByDir.has(local.dir)) dirs.add(local.dir);
    }
    return ModuleView.of(modules, above).flatMap((module) =>
      module.callsTo(call.source).map((address) => ({ dir: subdir, caller: { module, address } })),
    );
  }, []);
}
