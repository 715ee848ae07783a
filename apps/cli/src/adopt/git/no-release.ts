import { shown } from '@forkless/model';
import type { Why } from '../../sources/source-files';
import { shownSource } from '../../sources/source-parts';
import type { Answer } from './answers';
import type { GitCall } from './git-calls';

export const PUBLISH_IT = 'Publish the module with `forkless publish`, and call it on your Forkless host.';

/** Why a source is no release that Forkless serves. */
export function whyNoRelease({ source, remote }: GitCall, answer: Answer): Why {
  const { module, refusal, failure, fromServer } = answer;
  if (failure) return { reason: 'the server could not be asked which module it is', cure: failure };
  if (refusal) return { reason: `Forkless cannot serve it as ${module}`, cure: refusal };
  if (!module) {
    const cure =
      remote.kind === 'archive'
        ? PUBLISH_IT
        : fromServer
          ? "Give a namespace an upstream whose template leads to this repository and folder, and set ?ref= to a release's tag."
          : "If one of your upstreams leads to it, log in or add --registry URL. Otherwise give a namespace such an upstream. Its ?ref= must be a release's tag.";
    return { reason: `${shownSource(source)} is not in the public registry`, cure };
  }
  if (remote.kind === 'archive')
    return {
      reason: `it is an archive of no release of ${module}`,
      cure: "Name the archive of a release's tag.",
    };
  const cure = `Set ?ref= to the tag of a release of ${module}, and read the plan.`;
  if (remote.ref === null) return { reason: 'it has no ?ref=, so it follows the default branch', cure };
  const what = /^[0-9a-f]{7,64}$/i.test(remote.ref) ? 'a commit' : "a branch, or a tag that is no release's";
  return { reason: `its ref ${shown(remote.ref)} is ${what}`, cure };
}
