import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type DeclaredCall, isConfigFile } from '@forkless/engine/reader';
import { requireFolder } from '../files/text-file';
import { pathFrom } from '../files/walk';
import { isLocalSource, parseCallSource } from './call-source';
import { declaredCalls } from './declared-calls';
import type { Finding } from './findings';
import { type ModuleRecord, readModuleRecords } from './module-records';

/** A call that installs a package of its own. Calls with a local path belong to the package that holds them. */
export interface InstalledCall {
  readonly key: string;
  readonly source: string;
  readonly version?: string;
  /** The whole package lies here, also when the source has a `//subdir`. */
  readonly root: string;
  /** The directories that the client loads, from the root: the call's own comes first. */
  readonly usedDirs: string[];
  /** The line of the user's own configuration that leads here. */
  readonly place?: { readonly file: string; readonly line: number };
  /** For a call inside another package: that package, and the directory in it that calls. */
  readonly caller?: { readonly call: InstalledCall; readonly dir: string; readonly name: string };
  readonly installed: boolean;
  readonly findings: Finding[];
}

/**
 * Follows the configuration's calls through modules.json. The file alone would not do: clients leave the entry of a
 * deleted call in it, and have none for a call added since `init`.
 */
export function installedCalls(rootDir: string): InstalledCall[] {
  requireFolder(rootDir);
  // The clients write no modules.json for a configuration that calls nothing.
  if (readdirSync(rootDir).some(isConfigFile) && declaredCalls(rootDir)?.length === 0) return [];

  const { modulesDir, records } = readModuleRecords(rootDir);
  const found: InstalledCall[] = [];

  const recordedBelow = (prefix: string): string[] =>
    [...records.keys()]
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length))
      .filter((name) => /^[^.]+$/.test(name));

  function visit(prefix: string, dir: string, within?: InstalledCall): void {
    const declared = declaredCalls(dir);
    for (const name of declared?.map((call) => call.name) ?? recordedBelow(prefix)) {
      const key = prefix + name;
      const record = records.get(key);
      const written = declared?.find((call) => call.name === name);
      const place = within ? within.place : written && { file: written.file, line: written.line };
      const base = { key, place, root: join(modulesDir, key), findings: [] };

      if (!record && !written?.bothClients) continue;
      if (!record || (written && !isAsWritten(record, written))) {
        const message = 'It was added or changed since the last `init`. Run `terraform init`.';
        const findings: Finding[] = [{ code: 'not_installed', message }];
        found.push({ ...base, source: written?.sources[0] ?? '', usedDirs: [], installed: false, findings });
        continue;
      }

      const loaded = resolve(rootDir, record.Dir);
      if (isLocalSource(record.Source)) {
        within?.usedDirs.push(pathFrom(within.root, loaded));
        if (within && loaded !== resolve(dir, record.Source)) {
          const message = `modules.json sends ${key} to ${record.Dir}, not to ${record.Source}. Delete .terraform/modules and run \`terraform init\`.`;
          within.findings.push({ code: 'wrong_package', message });
        } else {
          visit(`${key}.`, loaded, within);
        }
        continue;
      }

      const call: InstalledCall = {
        ...base,
        source: record.Source,
        version: record.Version,
        usedDirs: [pathFrom(base.root, loaded)],
        caller: within && { call: within, dir: pathFrom(within.root, dir), name },
        installed: true,
      };
      found.push(call);
      visit(`${key}.`, loaded, call);
    }
  }

  visit('', resolve(rootDir));
  return found;
}

// Clients record a source in a normal form, so only what it asks for can be compared.
function isAsWritten({ Source: recorded }: ModuleRecord, { sources }: DeclaredCall): boolean {
  return sources.some(
    (source) =>
      source === undefined ||
      (isLocalSource(source) === isLocalSource(recorded) &&
        isDeepStrictEqual(parseCallSource(source), parseCallSource(recorded))),
  );
}
