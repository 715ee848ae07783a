import { type ModuleAddress, Refusal, spelled } from '@forkless/model';
import { GIT_ADVICE } from './check-upstream-url';
import { timeLimit } from './net/rate-limits';
import { hasCode, TRY_AGAIN, Unavailable } from './refusals';
import { RegistryUpstream } from './registry/registry-upstream';
import type { Upstream } from './upstream';

const TIME_LIMIT_MS = 8000;

export interface Trial {
  /** False when it failed, in a way that may pass or that need not be the setting's fault. */
  readonly ok: boolean;
  readonly message: string;
}

export interface Sample {
  readonly address: ModuleAddress;
  /** `named` must be there. `known` was there before. `invented` only shows whether the upstream answers. */
  readonly kind: 'named' | 'known' | 'invented';
}

/** Asks an upstream for a module's versions. Throws a Refusal only for what can never work. */
export async function tryUpstream(upstream: Upstream, sample: Sample): Promise<Trial> {
  const signal = timeLimit(TIME_LIMIT_MS);
  try {
    if (upstream instanceof RegistryUpstream && !(await upstream.discover(signal))) {
      throw new Refusal(
        'invalid_request',
        `There is no module registry at this URL: its .well-known/terraform.json is missing, or names no modules.v1. ${GIT_ADVICE}`,
      );
    }
    return await trySample(upstream, sample, signal);
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    const cure = error.cure === TRY_AGAIN ? 'Check the URL, if this lasts.' : error.cure;
    return { ok: false, message: `The upstream is unavailable (${error.what}). ${cure}` };
  }
}

async function trySample(upstream: Upstream, { address, kind }: Sample, signal: AbortSignal): Promise<Trial> {
  try {
    const [newest] = (await upstream.listVersions(address, signal)).versions;
    if (newest) return { ok: true, message: `It has ${spelled(address)} ${newest}.` };
    throw new Refusal(
      'unknown_module',
      `The upstream has no version of ${spelled(address)}. In git, a version is a tag such as v1.2.3, or one that fits the template's ?ref=.`,
    );
  } catch (error) {
    const isMissing = hasCode(error, 'unknown_module');
    if (isMissing && kind === 'invented')
      return { ok: true, message: 'It answers, but no module was tried.' };
    // Some hosts refuse access to a module that they lack, and one that was there may be gone.
    const isUnsure = kind !== 'named' && (isMissing || hasCode(error, 'upstream_denied'));
    if (isUnsure) return { ok: false, message: (error as Refusal).message };
    throw error;
  }
}
