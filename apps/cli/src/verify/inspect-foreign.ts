import { posix } from 'node:path';
import { matchesGlob } from '@forkless/engine';
import { parseSource } from '@forkless/module-source';
import { parseCallSource } from './call-source';
import { checkPinned } from './check-pinned';
import type { Finding } from './findings';
import type { Exceptions, InspectedCall } from './inspected-call';
import { callAddress, type InstalledCall } from './installed-calls';

export const NO_MANIFEST = 'It is not from Forkless: it has no signed manifest.';

/** A package that came without a manifest. `calling` is the package that leads to it. */
export function inspectForeign(
  call: InstalledCall,
  calling: InspectedCall | undefined,
  exceptions: Exceptions,
): InspectedCall {
  const { caller } = call;
  const above = calling?.vouchedBy;
  const { module, folder = '.' } = calling?.pinnedAs ?? {};
  const prefix = module === undefined ? '' : `${module}//`;
  const isThisCall = ({ file, name }: { file: string; name: string }): boolean =>
    name === caller?.name &&
    file.startsWith(prefix) &&
    posix.dirname(posix.join(folder, file.slice(prefix.length))) === caller.dir;

  // A git or archive call has no version. What it installed is known by the hashes alone.
  const isRemote = parseSource(call.source).kind === 'remote';
  const pinned = above?.build.pinned_calls.find(
    (entry) => isThisCall(entry) && (isRemote || entry.version === call.version?.replace(/^v/, '')),
  );
  if (pinned) {
    const asked = parseCallSource(call.source);
    const subdir = pinned.subdir ?? asked?.subdir ?? '.';
    const pinnedAs = {
      module: pinned.module ?? asked?.module ?? '',
      folder: posix.join(call.usedDirs[0] ?? '.', posix.relative(`/${subdir}`, '/')),
    };
    const { findings, notes } = checkPinned(call.root, pinnedAs.folder, pinned, exceptions.ignore);
    const note =
      "It needs no change, so it comes from its upstream. Its hashes are in its caller's manifest.";
    return { call, vouchedBy: above, pinnedAs, findings, notes: [note, ...notes] };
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
