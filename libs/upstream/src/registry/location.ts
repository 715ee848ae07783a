import { Refusal } from '@forkless/model';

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
  const [, getter, rest = ''] = /^(?:([a-z0-9]+)::)?(.*)$/s.exec(text.trim()) ?? [];
  const isShorthand = /^(github\.com|bitbucket\.org|gitlab\.com)\//.test(rest);
  const isRelative = /^\.{0,2}\//.test(rest);
  const [address = '', ...query] = (isShorthand ? `https://${rest}` : rest).split('?');
  const scheme = /^[a-z+]+:\/\//i.exec(address)?.[0] ?? '';
  const cut = address.indexOf('//', scheme.length);
  const subdir = cut < 0 ? '.' : address.slice(cut + 2);
  const url = URL.parse(cut < 0 ? address : address.slice(0, cut), isRelative ? base.href : undefined);
  if (!url || (getter && !['git', 'http', 'https'].includes(getter))) throw unsupported();

  const params = new URLSearchParams(query.join('?'));
  if (getter === 'git' || isShorthand) return { kind: 'git', url, subdir, ref: params.get('ref') ?? 'HEAD' };
  // The rest of the query may be signed, so it stays exactly as it was written.
  url.search = query
    .join('?')
    .split('&')
    .filter((pair) => !/^(archive|checksum)=/.test(pair))
    .join('&');
  const sha256 = /^(?:sha256:)?([0-9a-f]{64})$/.exec(params.get('checksum')?.toLowerCase() ?? '')?.[1];
  return { kind: 'archive', url, subdir, sha256 };
}
