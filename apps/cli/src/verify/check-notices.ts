import { type ApiClient, findVersionNotices, type ResponseOf } from '@forkless/contracts';
import { type Manifest, MAX_POLICY_ENTRIES } from '@forkless/model';
import { moduleId, registryAddressOf } from '@forkless/module-source';
import { statusOf } from '../api/connection';
import { type Finding, REFRESH } from './findings';

type Notice = ResponseOf<typeof findVersionNotices>['notices'][number];

export interface NoticedCall {
  readonly source: { readonly module: string };
  readonly manifest: Manifest;
  readonly findings: Finding[];
  readonly warnings: string[];
}

/** The call's own module version, and each that comes with it. */
function releasesOf(call: NoticedCall) {
  const { module, build } = call.manifest;
  const nested = [
    ...build.vendored,
    ...build.pinned_calls.map(({ source, module = source, version }) => ({ module, version })),
  ];
  return [{ module: call.source.module, version: module.version }, ...nested].flatMap(
    ({ module, version }, index) => {
      const address = registryAddressOf(module);
      return address && version
        ? { call, release: { module: moduleId(address), version }, isNested: index > 0 }
        : [];
    },
  );
}

function tell(
  { findings, warnings }: NoticedCall,
  { status, message }: NonNullable<Notice>,
  isNested: boolean,
): void {
  const text = isNested ? `The nested module ${message}` : message;
  if (status === 'deprecated') {
    if (!warnings.includes(text)) warnings.push(text);
    return;
  }
  // A download of the call is refused in the same words.
  const said = findings.findIndex((finding) => finding.message.includes(message));
  if (said >= 0) findings.splice(said, 1);
  findings.push({ code: 'withdrawn_version', message: `${text} ${REFRESH}` });
}

/** Adds a finding for each withdrawn version, and a warning for each deprecated one. False if the server is too old to say. */
export async function checkNotices(
  api: ApiClient,
  org: string,
  calls: readonly NoticedCall[],
): Promise<boolean> {
  const held = calls.flatMap(releasesOf);
  for (let start = 0; start < held.length; start += MAX_POLICY_ENTRIES) {
    const batch = held.slice(start, start + MAX_POLICY_ENTRIES);
    const body = { releases: batch.map(({ release }) => release) };
    const answer = await api(findVersionNotices, { params: { org }, body }).catch((error: unknown) => {
      if (statusOf(error) === 404) return undefined;
      throw error;
    });
    if (!answer) return false;
    batch.forEach(({ call, isNested }, index) => {
      const notice = answer.notices[index];
      if (notice) tell(call, notice, isNested);
    });
  }
  return true;
}
