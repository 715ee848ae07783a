import { readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { sha256 } from '@forkless/artifact';
import { matchesGlob } from '@forkless/engine';
import type { Manifest } from '@forkless/model';
import { parseCallSource } from './call-source';
import { checkFiles } from './check-files';
import { compareFiles, type FileDifferences } from './compare-files';
import type { Finding } from './findings';
import type { Exceptions, InspectedCall } from './inspected-call';
import { callAddress, type InstalledCall } from './installed-calls';

export const NO_MANIFEST = 'It is not from Forkless: it has no signed manifest.';

/** A package that came without a manifest. `above` is the signed manifest of the package that leads to it. */
export function inspectForeign(
  call: InstalledCall,
  above: Manifest | undefined,
  exceptions: Exceptions,
): InspectedCall {
  const { caller } = call;
  const callerModule = caller && parseCallSource(caller.call.source)?.module;
  const isThisCall = ({ file, name }: { file: string; name: string }): boolean =>
    name === caller?.name && posix.dirname(file.replace(`${callerModule}//`, '')) === caller.dir;

  const pinned = above?.build.pinned_calls.find(
    (entry) => isThisCall(entry) && entry.version === call.version?.replace(/^v/, ''),
  );
  if (pinned) {
    const { findings, notes } = checkFiles(upstreamDifferences(call, pinned.files), exceptions.ignore);
    const note =
      "It needs no change, so it comes from its upstream. Its hashes are in its caller's manifest.";
    return { call, vouchedBy: above, findings, notes: [note, ...notes] };
  }
  if (exceptions.allow?.some((glob) => matchesGlob(glob, call.source))) {
    return { call, findings: [], notes: ['It is not from Forkless; --allow lets it pass unchecked.'] };
  }
  const reason = above?.build.unpatched_calls.find(isThisCall)?.reason;
  const finding: Finding = above
    ? {
        code: 'unpatched_call',
        message: `No rule or control reached this nested module. ${reason ? `${reason} ` : ''}Review it, then name its source in --allow.`,
      }
    : {
        code: 'not_from_forkless',
        message: `${NO_MANIFEST} ${cureOf(call)}`,
      };
  return { call, findings: [finding], notes: [] };
}

/** One that works whatever `adopt` makes of the call. */
function cureOf({ caller, source }: InstalledCall): string {
  const orAllow = 'Or review it, and name its source in --allow.';
  if (caller) return `Its call is in ${callAddress(caller.call)}, so cure that first. ${orAllow}`;
  const { hostname, module } = parseCallSource(source) ?? {};
  return hostname
    ? `If ${hostname} is a Forkless host, run \`terraform get -update\`. If it is another registry, make it the upstream of the namespace ${module?.split('/')[0]}, and put your Forkless host into the source. ${orAllow}`
    : `Serve the module from an upstream, call it on your Forkless host, and run \`terraform init\`. ${orAllow}`;
}

/** The client fetched this package itself: perhaps as a git clone, with links, and as one folder of a repository. */
function upstreamDifferences(
  { root: folder, usedDirs, source }: InstalledCall,
  hashes: Record<string, string>,
): FileDifferences {
  const subdir = parseCallSource(source)?.subdir ?? '.';
  const root = join(folder, usedDirs[0] ?? '.', posix.relative(subdir, '.'));
  const differs = (path: string): boolean =>
    !statSync(join(root, path), { throwIfNoEntry: false })?.isFile() ||
    sha256(readFileSync(join(root, path))) !== hashes[path];
  const isLinkedFolder = (path: string): boolean =>
    Object.keys(hashes).some((known) => known.startsWith(`${path}/`));
  const { edited, removed, added } = compareFiles(root, hashes);
  return {
    edited: edited.filter(differs),
    removed: removed.filter(differs),
    added: added.filter((path) => !/^\.git(\/|$)/.test(path) && !isLinkedFolder(path)),
  };
}
