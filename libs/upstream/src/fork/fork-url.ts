import { fileURLToPath } from 'node:url';
import { Refusal, shown } from '@forkless/model';
import { expandShorthand, parseRemoteSource } from '@forkless/module-source';
import { isSafeRef } from '../git/remote';
import { checkLiteralHost, checkLocalPath } from '../net/guard';
import type { GuardSettings } from '../open-upstream';

export interface ForkLocation {
  readonly url: string;
  /** Absent: the default branch. */
  readonly ref?: string | undefined;
  readonly subdir: string;
}

const FILE = /^file:\/\/\/(?!.*%(2f|00))/i;

const invalid = (message: string): Refusal => new Refusal('invalid_request', message);

/** The guard speaks of an upstream. */
export const aboutFork = ({ code, message }: Refusal): Refusal =>
  new Refusal(code, message.replace(/^The upstream/, "The fork's URL"));

export function checkRef(ref: string): string {
  if (isSafeRef(ref)) return ref;
  throw invalid(`${shown(ref)} is no name of a branch, tag or commit. Write one such as main.`);
}

function guard(url: URL, { privateNetworks, localUpstreamDirs }: GuardSettings): void {
  const isPlain = url.protocol === 'http:';
  try {
    if (url.protocol === 'file:') checkLocalPath(fileURLToPath(url), localUpstreamDirs);
    else checkLiteralHost(url, privateNetworks, isPlain);
  } catch (error) {
    if (error instanceof URIError) throw invalid('In a URL, write a percent sign as %25.');
    throw error instanceof Refusal ? aboutFork(error) : error;
  }
  if (isPlain && privateNetworks.length === 0)
    throw invalid('Use https. Plain http is only for the ranges in FORKLESS_PRIVATE_NETWORKS.');
}

/**
 * Reads a repository's URL as `git clone` or a module's `source` takes it, and refuses one that could never be fetched.
 * The fetch is guarded again. No message repeats the text, which may hold a secret.
 */
export function parseForkUrl(text: string, settings: GuardSettings): ForkLocation {
  const source = parseRemoteSource(
    text
      .trim()
      .replace(/^"|"$/g, '')
      .replace(/^git\+/, ''),
  );
  const { getter, location, subdir, query } = { ...source, ...expandShorthand(source) };
  const url = URL.parse(location);
  if (
    !url ||
    (getter ?? 'git') !== 'git' ||
    url.hash ||
    !(/^https?:$/.test(url.protocol) || FILE.test(url.href))
  ) {
    throw invalid(
      "Give the repository's https URL, such as https://git.example.com/acme/our-eks.git. A private one takes a token, not an ssh key.",
    );
  }
  if (url.username || url.password)
    throw invalid('Take the user and password out of the URL, and give them as the token.');
  const params = new URLSearchParams(query.replaceAll('+', '%2B'));
  if ([...params.keys()].some((name) => name !== 'ref' && name !== 'depth'))
    throw invalid('After the question mark, the URL takes only ref=NAME. Give a credential as the token.');
  const ref = params.get('ref') || undefined;
  if (ref?.includes('//')) throw invalid('Put the //folder before the question mark.');
  guard(url, settings);
  return { url: url.href, ref: ref && checkRef(ref), subdir: subdir || '.' };
}
