import { dirname } from 'node:path';
import { pathFrom } from '../files/walk';
import type { ForklessHosts } from '../sources/forkless-hosts';
import { shownSource, sourceParts } from '../sources/source-parts';
import { type FindingCode, REFRESH } from '../verify/findings';
import { inspect } from '../verify/inspect';
import type { InspectedCall } from '../verify/inspected-call';
import { callAddress, type InstalledCall } from '../verify/installed-calls';
import type { Remarks, ServedCall } from './model';

/** With these, the package is still the one that was served to the call. */
const ABOUT_POLICY: readonly FindingCode[] = ['lapsed_waiver', 'reserved_input', 'unpatched_directory'];

/** The module calls to eject, each after the one that leads to it. It asks no server, and checks no signature. */
export async function servedCalls(
  dir: string,
  ignore: readonly string[] | undefined,
  hosts: ForklessHosts,
  remarks: Remarks,
): Promise<ServedCall[]> {
  const { calls } = await inspect(dir, undefined, { ignore });
  for (const { call, manifest } of calls) {
    const host = manifest?.host && sourceParts(call.source)?.host;
    if (host) hosts.add(host);
  }
  const inspected = new Map(calls.map((each) => [each.call, each]));
  const served = new Map<InstalledCall, ServedCall>();

  for (const { call, findings, manifest, manifestDigest: digest } of calls) {
    const address = callAddress(call);
    const name = call.key.split('.').at(-1) ?? '';
    const refuse = ({ code, message }: { code: string; message: string }): void =>
      void remarks.problems.push({ call: address, code, message });
    const leave = (reason: string): void => {
      const { file = dir, line = 1 } = call.place ?? {};
      remarks.left.push({ file: pathFrom(dir, file), line, name: call.key, reason });
    };

    const unknowable = findings.filter(
      ({ code }) => !call.installed || code === 'not_installed' || code === 'bad_signature',
    );
    const parts = sourceParts(call.source);
    const within = call.caller && served.get(call.caller.call);
    if (unknowable.length > 0) {
      unknowable.forEach(refuse);
    } else if (isPinned(call, inspected)) {
      leave(
        `Forkless did not change ${shownSource(call.source)}, so \`init\` goes on fetching it from its upstream`,
      );
    } else if (!manifest?.host || !digest) {
      // What `forkless patch` wrote has a manifest without a host, and may be published anywhere.
      if (parts && hosts.has(parts))
        refuse({
          code: 'not_from_forkless',
          message: `It names a Forkless host, but has no manifest. ${REFRESH}`,
        });
      else leave(`${shownSource(call.source)} did not come from Forkless`);
    } else if (call.caller && !within) {
      const caller = shownSource(call.caller.call.source);
      refuse({
        code: 'foreign_caller',
        message: `Its call is in ${caller}, which is not ejected. Copy that module into your repository, call it by its path, and run \`terraform init\`.`,
      });
    } else {
      for (const { code, message } of findings) {
        if (ABOUT_POLICY.includes(code)) remarks.warnings.push({ code, message: `${address}: ${message}` });
        else refuse({ code, message });
      }
      const holder = call.caller?.dir ?? dirname(call.place?.file ?? '');
      served.set(call, { address, installed: call, manifest, digest, name, dir: holder, within });
    }
  }
  return [...served.values()];
}

/** A build leaves such a call in place so that its `path.module` stays. In mirror mode it has a manifest all the same. */
function isPinned(call: InstalledCall, inspected: ReadonlyMap<InstalledCall, InspectedCall>): boolean {
  const parts = sourceParts(call.source);
  if (parts?.host !== null) return false;
  for (let above = call.caller; above; above = above.call.caller) {
    const pinned = inspected.get(above.call)?.manifest?.build.pinned_calls ?? [];
    const isThis = ({ name, source }: { name: string; source: string }): boolean =>
      name === call.caller?.name && sourceParts(source)?.asked.module === parts.asked.module;
    if (pinned.some(isThis)) return true;
  }
  return false;
}
