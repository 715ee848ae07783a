import { join } from 'node:path';
import { type CallEdit, editCalls, isOverrideFile, type WrittenCall } from '@forkless/engine/reader';
import type { Rewrite } from '../files/write-together';
import { ForklessHosts } from '../sources/forkless-hosts';
import { callBlockIn, isTerragruntFile, type LeftSource, type Place } from '../sources/source-files';
import { shownSource, sourceParts } from '../sources/source-parts';
import { isLocalSource } from '../verify/call-source';
import { type Configuration, readConfiguration } from './configuration';
import { type Destination, takesForeign } from './destination';
import { answerByName, type Answers } from './git/answers';
import { type GitCall, gitCalls } from './git/git-calls';
import { PUBLISH_IT } from './git/no-release';
import { takeGitCall } from './git/take-git-call';
import { buildOf } from './installed-builds';
import { type Loss, lossOf } from './losses';
import { newSource } from './new-source';

interface Change extends Place {
  readonly from: string;
  readonly to: string;
  /** The argument that takes the place of a URL's `?version=`, or of a git source's tag. */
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

export const planAdoption = (dir: string, destination: Destination, hosts?: ForklessHosts): Adoption =>
  planConfiguration(readConfiguration(dir), destination, hosts);

/** A git source that has none of the server's `answers` is judged by its name. */
export function planConfiguration(
  configuration: Configuration,
  destination: Destination,
  hosts = new ForklessHosts(),
  answers?: Answers,
): Adoption {
  const { dir, texts, links, calls, installsOf } = configuration;
  const adoption: Adoption = { files: [], changed: [], left: [], local: [] };
  for (const file of links)
    adoption.left.push({ file, line: 1, name: file, reason: 'it is a link: adopt the folder it leads to' });
  const buildsOf = (file: string, name: string, source: string) =>
    installsOf(file, name, source).flatMap(buildOf);
  const inGit = takesForeign(destination) ? gitCalls(configuration) : [];

  // One installed call shows that its host is Forkless's, also for the calls that come before it.
  for (const { file, name, source } of calls) {
    const host = source && sourceParts(source.value)?.host;
    if (host && buildsOf(file, name, source.value).length > 0) hosts.add(host);
  }

  function gitEditOf(call: GitCall, line: number): CallEdit | undefined {
    const { file, name, source } = call;
    const outcome = takeGitCall(call, answers?.get(source) ?? answerByName(call), destination, inGit);
    if ('reason' in outcome) return void adoption.left.push({ file, line, name, ...outcome });
    const { source: to, version } = outcome;
    const from = shownSource(source);
    const warnings = [...(from === source ? [] : [TOKEN_DROPPED]), ...outcome.warnings];
    adoption.changed.push({ file, line, name, from, to, version, warnings });
    return outcome;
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
    const gitCall = inGit.find(
      (call) => call.file === file && call.name === name && call.source === source.value,
    );
    if (gitCall) return gitEditOf(gitCall, line);
    const from = shownSource(source.value);
    const parts = sourceParts(source.value);
    if (!parts && takesForeign(destination))
      return void adoption.left.push({
        file,
        line,
        name,
        reason: `${from} is not in the public registry`,
        cure: PUBLISH_IT,
      });
    if (!parts) return leave(`${from} is not on a Forkless host`);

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
