import { Refusal } from '@forkless/model';
import { parseRemoteSource } from '@forkless/module-source';

export type Location = { readonly url: URL; readonly subdir: string } & (
  | { readonly kind: 'git'; readonly ref: string }
  | { readonly kind: 'archive'; readonly sha256: string | undefined }
);

const unsupported = (): Refusal =>
  new Refusal(
    'invalid_package',
    'The upstream keeps this version at a kind of location that Forkless cannot fetch. Publish it as a git repository over https, a .tar.gz or a zip.',
  );

/** Reads the location that a registry answers a download with, in the syntax of a module source. */
export function parseLocation(text: string, base: URL): Location {
  const { getter, location, subdir, query } = parseRemoteSource(text.trim());
  const afterGetter = text.trim().slice(getter ? `${getter}::`.length : 0);
  const isShorthand = /^(github\.com|bitbucket\.org|gitlab\.com)\//.test(afterGetter);
  const isRelative = /^\.{0,2}\//.test(afterGetter);
  const url = URL.parse(isShorthand ? `https://${location}` : location, isRelative ? base.href : undefined);
  if (!url || (getter && !['git', 'http', 'https'].includes(getter))) throw unsupported();

  const params = new URLSearchParams(query);
  if (getter === 'git' || isShorthand) return { kind: 'git', url, subdir, ref: params.get('ref') ?? 'HEAD' };
  // The rest of the query may be signed, so it stays exactly as it was written.
  url.search = query
    .split('&')
    .filter((pair) => !/^(archive|checksum)=/.test(pair))
    .join('&');
  const sha256 = /^(?:sha256:)?([0-9a-f]{64})$/.exec(params.get('checksum')?.toLowerCase() ?? '')?.[1];
  return { kind: 'archive', url, subdir, sha256 };
}
