import { dirname, join } from 'node:path';
import type { Manifest } from '@forkless/model';
import { CliError } from '../errors';
import { realPath } from '../files/real-path';
import { isTerragruntFile } from '../sources/source-files';
import { cachedPackage } from '../sources/terragrunt-cache';
import { type InstalledCall, installedCalls } from '../verify/installed-calls';
import { hasModuleRecords } from '../verify/module-records';
import { readManifest } from '../verify/read-manifest';
import { isSameSource } from '../verify/same-source';

/** What Forkless served to a call. */
export interface InstalledBuild {
  readonly manifest: Manifest;
  /** Those that the call uses. */
  readonly dirs: readonly string[];
}

export type InstallsOf = (file: string, name: string, source: string) => InstalledCall[];

/** Looks in each configuration among the files, which are from `dir`. A call in a local module may be in several. */
export function installsIn(dir: string, files: readonly string[]): InstallsOf {
  let installed: InstalledCall[] | undefined;
  return (file, name, source) => {
    const folder = join(dir, dirname(file));
    if (isTerragruntFile(file)) return [cachedPackage(folder, source) ?? []].flat();
    installed ??= [...new Set(files.map((each) => join(dir, dirname(each))))].flatMap(ownCallsIn);
    const real = realPath(folder);
    return installed
      .filter(({ key, place }) => key.split('.').at(-1) === name && place && dirname(place.file) === real)
      .filter((call) => isSameSource(source, call.source));
  };
}

function ownCallsIn(dir: string): InstalledCall[] {
  try {
    return hasModuleRecords(dir) ? installedCalls(dir).filter((call) => call.installed && !call.caller) : [];
  } catch (error) {
    // A damaged install tells nothing, and its calls are reported as not installed.
    if (error instanceof CliError) return [];
    throw error;
  }
}

export function buildOf(call: InstalledCall): InstalledBuild[] {
  const read = readManifest(call.root);
  // What `forkless patch` wrote has no host, and may be published anywhere.
  return read && 'manifest' in read && read.manifest.host
    ? [{ manifest: read.manifest, dirs: call.usedDirs }]
    : [];
}
