import { existsSync } from 'node:fs';
import { parseCallSource } from './call-source';
import { checkFiles } from './check-files';
import { checkDirectories, checkIdentity, checkRequest } from './check-identity';
import { checkNotices, type NoticedCall } from './check-notices';
import { checkPolicy, checkWaivers, type SignedCall } from './check-policy';
import { compareFiles } from './compare-files';
import { checkBlocking } from './control-summary';
import type { Finding } from './findings';
import { inspectForeign } from './inspect-foreign';
import type { Exceptions, InspectedCall } from './inspected-call';
import { type InstalledCall, installedCalls } from './installed-calls';
import { readManifest } from './read-manifest';
import type { Trust } from './trust';

export interface Inspection {
  readonly calls: readonly InspectedCall[];
  readonly notChecked: readonly string[];
}

export async function inspect(
  dir: string,
  trust: Trust | undefined,
  exceptions: Exceptions,
): Promise<Inspection> {
  const inspected = new Map<InstalledCall, InspectedCall>();
  const signed: (SignedCall & NoticedCall)[] = [];
  for (const call of installedCalls(dir)) {
    const caller = call.caller && inspected.get(call.caller.call);
    const result = inspectCall(call, caller, trust, exceptions);
    result.findings.push(...call.findings);
    result.notes.push(...call.notes);
    const warnings: string[] = [];
    inspected.set(call, { ...result, warnings });
    const { manifest, findings } = result;
    const source = parseCallSource(call.source);
    const isOurs = !findings.some(({ code }) => code === 'other_organization' || code === 'wrong_package');
    if (manifest && source && isOurs) signed.push({ source, manifest, findings, warnings });
  }

  const calls = [...inspected.values()];
  if (trust && calls.some(({ findings }) => findings.some(({ code }) => code === 'not_from_forkless')))
    await (await import('./inspect-foreign-advice')).adviseAdoption(dir, calls, trust);
  if (trust?.server) {
    await checkPolicy(trust.server.api, trust.org, signed);
  } else {
    for (const { source, manifest, findings } of signed) {
      findings.push(...(await checkRequest(source, manifest)), ...checkWaivers(manifest));
    }
  }
  const knowsNotices = trust?.server && (await checkNotices(trust.server.api, trust.org, signed));
  const notChecked = [
    ...(trust ? [] : ['the signatures, and for which organization the modules were built']),
    ...(trust?.server
      ? []
      : ["whether the Baseline, Rulesets and rules are still today's", 'whether a waiver was revoked']),
    ...(knowsNotices ? [] : ['whether a version was withdrawn or deprecated']),
  ];
  return { calls, notChecked };
}

function inspectCall(
  call: InstalledCall,
  caller: InspectedCall | undefined,
  trust: Trust | undefined,
  exceptions: Exceptions,
): InspectedCall {
  const only = (...findings: Finding[]): InspectedCall => ({ call, findings, notes: [] });
  if (!call.installed) return only();
  if (!existsSync(call.root))
    return only({ code: 'not_installed', message: 'Its folder is gone. Run `terraform init`.' });

  const source = parseCallSource(call.source);
  const read = source && readManifest(call.root, trust?.keys);
  if (!source || !read) return inspectForeign(call, caller, exceptions);
  if ('finding' in read) return only(read.finding);

  const { manifest, digest } = read;
  const files = checkFiles(compareFiles(call.root, manifest.files), exceptions.ignore);
  const identity: Finding[] =
    trust && manifest.organization !== trust.org
      ? [
          {
            code: 'other_organization',
            message: `It was built for the organization ${manifest.organization ?? '(none)'}, not for ${trust.org}. Run \`terraform get -update\` with a token of ${trust.org}.`,
          },
        ]
      : checkIdentity(call, source, manifest, trust?.server?.url);
  return {
    call,
    manifest,
    manifestDigest: digest,
    vouchedBy: manifest,
    findings: [
      ...identity,
      ...checkDirectories(call, source, manifest),
      ...files.findings,
      ...(exceptions.requireBlocking ? checkBlocking(manifest, call.usedDirs) : []),
    ],
    notes: files.notes,
  };
}
