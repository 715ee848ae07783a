import { Refusal, shown } from '@forkless/model';
import { readCommit } from '../git/read-commit';
import { NoRepository } from '../git/relay';
import { originOf } from '../git/remote';
import { isNoSuchRef } from '../git/run-git';
import { authorization, type GuardSettings } from '../open-upstream';
import { InvalidPackage, TRY_AGAIN, Unavailable } from '../refusals';
import type { SourcePackage } from '../upstream';
import { aboutFork, type ForkLocation } from './fork-url';

/** Reads one commit of a repository that a user names, under the guard of an organization's own upstream. */
export async function readFork(
  { url: href, ref = 'HEAD', subdir }: ForkLocation,
  token: string | undefined,
  settings: GuardSettings,
  signal?: AbortSignal,
): Promise<SourcePackage> {
  const url = new URL(href);
  const access = {
    origin: originOf(url),
    authorization: token && authorization(token, true),
    trusted: false,
    needsTls: true,
    privateNetworks: settings.privateNetworks,
    localDirs: settings.localUpstreamDirs,
    proxy: settings.proxy,
  };
  return readCommit({ url, access, signal }, ref, subdir).catch((error: unknown) => {
    throw inWordsOfFork(error, ref, Boolean(token));
  });
}

/** An upstream's refusals name cures that a fork does not have, such as another version. */
function inWordsOfFork(error: unknown, ref: string, hasToken: boolean): unknown {
  const access = hasToken ? 'Check that the token may read it.' : 'If it is private, give a token.';
  if (error instanceof NoRepository)
    return new Refusal(
      'unknown_module',
      `There is no git repository at this URL. Give the one that git clone takes. ${access}`,
    );
  if (error instanceof Unavailable) {
    if (isNoSuchRef(error.cause)) {
      const lacks = ref === 'HEAD' ? 'default branch' : `branch, tag or commit ${shown(ref)}`;
      return new Refusal('unknown_version', `The repository has no ${lacks}. Name one that it has.`);
    }
    const cure = error.cure === TRY_AGAIN ? 'Check its URL, or try again shortly.' : error.cure;
    return new Refusal(error.code, `The fork cannot be fetched: ${error.what}. ${cure}`, {
      cause: error.cause,
    });
  }
  if (error instanceof InvalidPackage)
    return new Refusal(
      error.code,
      `The fork cannot be used: ${error.problem}. Correct the URL or the repository.`,
    );
  if (!(error instanceof Refusal)) return error;
  if (error.code === 'upstream_denied')
    return new Refusal(error.code, `The repository's host refused access. ${access}`);
  if (error.code === 'limit_exceeded') {
    const cause = error.message.replace(/^The module/, 'The repository').replace(/ Use a smaller.*$/, '');
    return new Refusal(
      error.code,
      `${cause} Run \`forkless unfork\` on the module's folder in a checkout instead.`,
    );
  }
  return error.code === 'blocked_address' ? aboutFork(error) : error;
}
