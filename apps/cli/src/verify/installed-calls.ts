import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type DeclaredCall, isConfigFile } from '@forkless/engine/reader';
import { parseSource } from '@forkless/module-source';
import { realPath } from '../files/real-path';
import { requireFolder } from '../files/text-file';
import { pathFrom } from '../files/walk';
import { isLocalSource } from './call-source';
import {
  ADDED_SINCE_INIT,
  changeSinceInit,
  hasDetour,
  isNamedDirectory,
  misdirected,
  notesOn,
} from './check-record';
import { declaredCalls } from './declared-calls';
import type { Finding } from './findings';
import { readModuleRecords } from './module-records';
import { cleanPath } from './same-source';

/**
 * A call that installs a package of its own, or that is not installed as it is written. Other calls with a local
 * path belong to the package that holds them.
 */
export interface InstalledCall {
  readonly key: string;
  readonly source: string;
  /** The version that the client chose for a source in the registry form. */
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
  readonly notes: string[];
}

/** As in `module.eks.module.kms`. */
export const callAddress = ({ key }: InstalledCall): string => key.replace(/^|(?<=\.)/g, 'module.');

/** A directory whose calls are followed. */
interface Parent {
  /** What the keys of its calls start with. */
  readonly prefix: string;
  readonly dir: string;
  /** Absent in the user's own code. */
  readonly within?: InstalledCall;
}

/**
 * Follows the configuration's calls through modules.json, and holds each entry to its call. The file alone would
 * not do: clients load whatever folder it names, keep the entry of a deleted call, and have none for a new one.
 */
export function installedCalls(givenDir: string): InstalledCall[] {
  requireFolder(givenDir);
  const rootDir = realPath(givenDir);
  const ownCalls = declaredCalls(rootDir);
  if (ownCalls instanceof Error) throw ownCalls;
  const ownFiles = readdirSync(rootDir).filter(isConfigFile);
  // The clients write no modules.json for a configuration that calls nothing.
  if (ownFiles.length > 0 && ownCalls.length === 0) return [];
  const openTofuAlone = ownFiles.every((file) => /\.tofu(\.json)?$/.test(file));

  const { modulesDir, records } = readModuleRecords(rootDir);
  const found: InstalledCall[] = [];

  const recordedBelow = (prefix: string): string[] =>
    [...records.keys()]
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length))
      .filter((name) => /^[^.]+$/.test(name));

  function visit(parent: Parent): void {
    const declared = declaredCalls(parent.dir);
    if (!(declared instanceof Error)) for (const written of declared) follow(parent, written.name, written);
    // A package's files are judged by their hashes, which say more than this error would.
    else if (parent.within) for (const name of recordedBelow(parent.prefix)) follow(parent, name);
    else throw declared;
  }

  function follow({ prefix, dir, within }: Parent, name: string, written?: DeclaredCall): void {
    const key = prefix + name;
    const record = records.get(key);
    // The call may be one that only the other client reads.
    if (!record && !written?.bothClients && (prefix || !openTofuAlone)) return;

    const place = within ? within.place : written && { file: written.file, line: written.line };
    const base = { key, place, root: join(modulesDir, key) };
    const fail = (finding: Finding): void => {
      const source = written?.sources[0] ?? record?.Source ?? '';
      found.push({ ...base, source, usedDirs: [], installed: false, findings: [finding], notes: [] });
    };
    if (!record) return fail(ADDED_SINCE_INIT);
    const change = written && changeSinceInit(record, written);
    if (change) return fail(change);

    const loaded = resolve(rootDir, record.Dir);
    if (isLocalSource(record.Source)) {
      const named = realPath(join(dir, cleanPath(record.Source)));
      if (!hasDetour(record) && realPath(loaded) === named) {
        within?.usedDirs.push(pathIn(within, named));
        visit({ prefix: `${key}.`, dir: named, within });
      } else if (within) within.findings.push(misdirected(record));
      else fail(misdirected(record));
      return;
    }

    const source = parseSource(record.Source);
    const usedDir = pathFrom(base.root, loaded);
    if (hasDetour(record) || !isNamedDirectory(source, usedDir)) return fail(misdirected(record));
    const call: InstalledCall = {
      ...base,
      source: record.Source,
      version: (source.kind === 'registry' && record.Version) || undefined,
      usedDirs: [usedDir],
      caller: within && { call: within, dir: pathIn(within, dir), name },
      installed: true,
      findings: written?.vouchesBy ? [reservedInput(written.vouchesBy)] : [],
      notes: written ? notesOn(written) : [],
    };
    found.push(call);
    visit({ prefix: `${key}.`, dir: loaded, within: call });
  }

  visit({ prefix: '', dir: rootDir });
  return found;
}

const reservedInput = (name: string): Finding => ({
  code: 'reserved_input',
  message: `It sets ${name}, which passes a control unchecked. Take that out, and have the control's parameter \`elsewhere\` set instead.`,
});

const pathIn = ({ root }: InstalledCall, dir: string): string => pathFrom(realPath(root), realPath(dir));
