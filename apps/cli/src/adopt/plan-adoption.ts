import { join } from 'node:path';
import {
  type CallEdit,
  editCalls,
  isOverrideFile,
  type WrittenCall,
  writtenCalls,
} from '@forkless/engine/reader';
import { decodeSource } from '@forkless/hcl';
import { jsonIn, readBytes } from '../files/text-file';
import type { Rewrite } from '../files/write-together';
import { ForklessHosts } from '../sources/forkless-hosts';
import {
  callBlockIn,
  isTerragruntFile,
  type LeftSource,
  type Place,
  sourceFiles,
} from '../sources/source-files';
import { shownSource, sourceParts } from '../sources/source-parts';
import { isLocalSource } from '../verify/call-source';
import type { Destination } from './destination';
import { installedBuilds } from './installed-builds';
import { type Loss, lossOf } from './losses';
import { newSource } from './new-source';

interface Change extends Place {
  readonly from: string;
  readonly to: string;
  /** The argument that takes the place of a URL's `?version=`. */
  readonly version?: string | null;
  readonly loses?: Loss;
  readonly warnings: readonly string[];
}

export interface Adoption {
  readonly files: Rewrite[];
  readonly changed: Change[];
  /** Remote modules that stay as they are. */
  readonly left: LeftSource[];
  /** Calls by a local path, which stay too. */
  readonly local: LeftSource[];
}

export function planAdoption(dir: string, destination: Destination, hosts = new ForklessHosts()): Adoption {
  const adoption: Adoption = { files: [], changed: [], left: [], local: [] };
  const texts = new Map<string, string>();
  for (const [path, entry] of sourceFiles(dir)) {
    if (entry.isFile()) texts.set(path, readSourceFile(join(dir, path)));
    else
      adoption.left.push({
        file: path,
        line: 1,
        name: path,
        reason: 'it is a link: adopt the folder it leads to',
      });
  }

  // One installed call shows that its host is Forkless's, also for the calls that come before it.
  const buildsOf = installedBuilds(dir, [...texts.keys()]);
  for (const [file, text] of texts) {
    for (const { name, source } of writtenCalls(text, join(dir, file), callBlockIn(file))) {
      const host = source && sourceParts(source.value)?.host;
      if (host && buildsOf(file, name, source.value).length > 0) hosts.add(host);
    }
  }

  function editOf(file: string, { name, line, source, computed }: WrittenCall): CallEdit | undefined {
    const leave = (reason: string, list = adoption.left): undefined =>
      void list.push({ file, line, name, reason });
    const inTerragrunt = isTerragruntFile(file);
    if (!source) {
      const needsNone = !computed && (inTerragrunt || isOverrideFile(file));
      return needsNone ? undefined : leave('its source is not a plain string');
    }
    if (isLocalSource(source.value)) return leave('a local path is your own code', adoption.local);
    const from = shownSource(source.value);
    const parts = sourceParts(source.value);
    if (!parts)
      return leave(`${from} is not ${destination.host ? 'in the public registry' : 'on a Forkless host'}`);

    const builds = parts.host ? buildsOf(file, name, source.value) : [];
    const installedVersion = builds[0]?.manifest.module.version;
    const edit = newSource({ parts, inTerragrunt, installedVersion }, destination, hosts);
    if (typeof edit === 'string') return leave(edit);

    const to = sourceParts(edit.source) ?? parts;
    const movesBack = builds.some(({ manifest }) =>
      manifest.build.warnings.some(({ code }) => code === 'path_module_moved'),
    );
    const warnings = [
      ...(parts.user && !to.user ? [TOKEN_DROPPED] : []),
      ...(movesBack && to.host === null ? [MOVES_BACK] : []),
    ];
    const loses = lossOf(parts, to, builds, hosts);
    adoption.changed.push({
      file,
      line,
      name,
      from,
      to: shownSource(edit.source),
      version: edit.version,
      loses,
      warnings,
    });
    return edit;
  }

  for (const [path, before] of texts) {
    const after = editCalls(before, join(dir, path), (call) => editOf(path, call), callBlockIn(path));
    if (after !== before) adoption.files.push({ path, before, after });
  }
  return adoption;
}

const TOKEN_DROPPED =
  'had a token in its source, which is not carried to another address. It may still be in your git history: revoke it.';
const MOVES_BACK =
  'calls a module that uses path.module, which changes now. A resource that depends on that value is replaced once.';

function readSourceFile(file: string): string {
  const text = decodeSource(readBytes(file));
  // Bad JSON gets the message that every command gives for it.
  if (file.endsWith('.json')) jsonIn(text.replace(/^\uFEFF/, ' '), file);
  return text;
}
