import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { ModuleView } from '../../controls/module-view';
import { PackageError } from '../../errors';
import type { PackageFiles } from '../../model/package-files';
import { isConfigFile } from '../../module/config-name';
import { loadDirectory } from '../../module/load-directory';
import { remembered } from '../maps';
import type { JudgeOptions } from '../plan';
import type { PlanContents } from '../read/contents';
import { configuredCode } from './configured-code';
import { matchesPlan } from './matches-plan';
import type { ModuleCode } from './module-code';

/** The code of each module, which is parsed when it is first asked for. */
export class ModuleCodes {
  private readonly byKey = new Map<string, ModuleCode>();
  private readonly byDir = new Map<string, ModuleView | undefined>();
  /** Each call of a remote module has a copy of its own. */
  private readonly byDigest = new Map<string, ModuleView | undefined>();

  constructor(
    private readonly contents: Pick<PlanContents, 'configuration' | 'isTofu'>,
    private readonly options: JudgeOptions,
  ) {}

  of(moduleKey: string): ModuleCode {
    return remembered(this.byKey, moduleKey, () => this.read(moduleKey));
  }

  /** Only of a module that was asked for. */
  lackOf(moduleKey: string): ModuleCode['lack'] {
    return this.byKey.get(moduleKey)?.lack;
  }

  private read(moduleKey: string): ModuleCode {
    const configured = this.contents.configuration.modules.get(moduleKey);
    const without = (lack: ModuleCode['lack']) => configuredCode(configured, this.options.schemas, lack);
    const found = this.options.readModule(moduleKey);
    if (!found || (!this.byDir.has(found.dir) && found.files.size === 0)) return without('was not found');
    const view = remembered(this.byDir, found.dir, () =>
      remembered(this.byDigest, digestOf(found.files), () => this.parse(found.files)),
    );
    if (!view) return without('cannot be parsed');
    if (configured && !matchesPlan(view, configured)) return without('has changed since the plan');
    return {
      scope: (address) => view.scope(address),
      local: (address) => view.local(address),
      outputs: () => view.module.ofKind('output').map(({ name }) => name),
      source: { dir: found.dir, view },
    };
  }

  private parse(files: PackageFiles): ModuleView | undefined {
    try {
      const paths = [...files.keys()].filter(isConfigFile).sort();
      const { modules } = loadDirectory(files, '.', paths, this.options.schemas);
      return ModuleView.of(this.contents.isTofu ? modules.slice(-1) : modules.slice(0, 1), [])[0];
    } catch (error) {
      if (error instanceof PackageError) return undefined;
      throw error;
    }
  }
}

function digestOf(files: PackageFiles): string {
  const hash = createHash('sha256');
  for (const [path, { content }] of files)
    hash.update(`${posix.basename(path)}\0${content.length}\0`).update(content);
  return hash.digest('base64');
}
