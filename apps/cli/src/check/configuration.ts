import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import type { ModuleReader, ModuleSource, Plan } from '@forkless/engine/plans';
import { isConfigFile } from '@forkless/engine/reader';
import { MANIFEST_FILE } from '@forkless/model';
import { messageOf } from '../errors';
import { pathWithin } from '../files/real-path';
import { readText } from '../files/text-file';
import { pathFrom } from '../files/walk';
import { isLocalSource, parseCallSource } from '../verify/call-source';
import { type ModuleRecord, readModuleRecords } from '../verify/module-records';
import { cleanPath, isSameSource } from '../verify/same-source';
import { VendoredModules } from './vendored-modules';

/** Where a module of the plan came from. */
export interface Origin {
  /** The registry modules around it, the outermost first. */
  readonly modules: readonly string[];
  /** The outermost one came from Forkless. */
  readonly served: boolean;
}

const parentOf = (key: string): string => key.slice(0, Math.max(key.lastIndexOf('.'), 0));

/** The code behind a plan, as far as it is on disk. */
export class Configuration {
  private readonly sources = new Map<string, ModuleSource | undefined>();
  private readonly byDir = new Map<string, ModuleSource | undefined>();
  private readonly records: ReadonlyMap<string, ModuleRecord> = new Map();
  private readonly vendored: VendoredModules;
  private readonly modulesDir: string | undefined;
  private readonly whyNoRecords: string | undefined;

  constructor(
    readonly dir: string,
    private readonly plan: Pick<Plan, 'calls'>,
  ) {
    this.vendored = new VendoredModules(dir);
    try {
      ({ records: this.records, modulesDir: this.modulesDir } = readModuleRecords(dir));
    } catch (error) {
      this.whyNoRecords = messageOf(error);
    }
  }

  readonly readModule: ModuleReader = (key) => {
    if (!this.sources.has(key)) {
      const dir = this.dirOf(key);
      if (dir !== undefined && !this.byDir.has(dir)) this.byDir.set(dir, readCode(this.dir, dir));
      this.sources.set(key, dir === undefined ? undefined : this.byDir.get(dir));
    }
    return this.sources.get(key);
  };

  /** For a policy that the code reads with `file` or `templatefile`. A module chose the path, so it must lie in the code. */
  readonly readFile = (path: string): string | undefined => {
    const file = resolve(this.dir, path);
    const folders = [this.modulesDir ?? '.', ...this.byDir.keys(), '.'].map((dir) => resolve(this.dir, dir));
    try {
      return folders.some((folder) => pathWithin(folder, file)) && statSync(file).isFile()
        ? readText(file)
        : undefined;
    } catch {
      return undefined;
    }
  };

  originOf(key: string): Origin {
    if (!key) return { modules: [], served: false };
    const above = this.originOf(parentOf(key));
    const source = this.sourceOf(key) ?? './';
    const module = isLocalSource(source)
      ? this.vendored.at(this.dirOf(key) ?? cleanPath(source))
      : parseCallSource(source)?.module;
    if (!module || module === above.modules.at(-1)) return above;
    const served = above.modules.length > 0 ? above.served : this.hasManifest(key);
    return { modules: [...above.modules, module], served };
  }

  /** What to tell the user about code that was needed and is not there. */
  gap(lacksBlock = false): string | undefined {
    const missing = [...this.sources].flatMap(([key, source]) => (source ? [] : key));
    const effect = 'so some links may be unknown, and some failures name no input.';
    if (missing.includes(''))
      return `The configuration is not in ${resolve(this.dir)}, ${effect} Name its folder with --dir.`;
    if (lacksBlock)
      return `The code in ${resolve(this.dir)} does not parse or lacks a block of the plan, ${effect} Name the plan's own folder with --dir.`;
    if (missing.length === 0) return undefined;
    const cure = this.whyNoRecords ?? 'Run `terraform get`, or name the right folder with --dir.';
    return `The code of module.${missing.sort()[0]?.replaceAll('.', '.module.')} is not installed as the plan has it, ${effect} ${cure}`;
  }

  /** A state does not tell. */
  private sourceOf(key: string): string | undefined {
    return this.plan.calls.get(key)?.source ?? this.records.get(key)?.Source;
  }

  private dirOf(key: string): string | undefined {
    if (!key) return '.';
    const source = this.sourceOf(key);
    if (source === undefined) return undefined;
    // This needs no `init`, so a later job of a pipeline can read the user's own modules.
    if (isLocalSource(source)) {
      const parent = this.dirOf(parentOf(key));
      return parent && posix.join(parent, cleanPath(source));
    }
    const record = this.records.get(key);
    return record && (source === record.Source || isSameSource(source, record.Source))
      ? pathFrom(this.dir, resolve(this.dir, record.Dir))
      : undefined;
  }

  private hasManifest(key: string): boolean {
    return this.modulesDir !== undefined && existsSync(join(this.modulesDir, key, MANIFEST_FILE));
  }
}

function readCode(root: string, dir: string): ModuleSource | undefined {
  try {
    const folder = resolve(root, dir);
    const files = readdirSync(folder)
      .filter((name) => isConfigFile(name) && statSync(join(folder, name)).isFile())
      .sort()
      .map((name) => [name, { content: readFileSync(join(folder, name)), executable: false }] as const);
    return files.length > 0 ? { dir, files: new Map(files) } : undefined;
  } catch {
    return undefined;
  }
}
