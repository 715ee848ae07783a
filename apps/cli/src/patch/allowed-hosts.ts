import type { RemoteSources } from '@forkless/pipeline';
import type { Settings } from '@forkless/settings';
import { hostedSource, hostIn, SourceReader } from '@forkless/upstream';
import { UsageError } from '../errors';

function readFlag(text: string): [host: string, credential: string | undefined] {
  const at = text.lastIndexOf('@');
  const host = hostIn(text.slice(at + 1));
  const credential = at < 0 ? undefined : text.slice(0, at).trim();
  if (host && /^[ -~]*$/.test(credential ?? '') && !text.includes('://')) return [host, credential];
  throw new UsageError(
    '--allow-host takes a host such as git.example.com, without a scheme or a path. Put a token or user:password and an @ before it, if it needs one.',
  );
}

/** Fetches from the hosts of `--allow-host`. Nothing is pinned beyond the one run. */
export function fromAllowedHosts(flags: readonly string[], settings: Settings): RemoteSources['fetch'] {
  const credentials = new Map(flags.map(readFlag));
  const revisions = new Map<string, string>();
  return async (remote) => {
    const source = hostedSource(remote, [...credentials.keys()], settings.localUpstreamDirs);
    if (!source) return undefined;
    const key = `${source.name} ${source.ref}`;
    const reader = new SourceReader(source, settings, {
      credential: credentials.get(source.host ?? ''),
      trusted: true,
    });
    const { revision, ...fetched } = await reader.fetch(
      source.kind === 'git' ? revisions.get(key) : undefined,
    );
    revisions.set(key, revision);
    return { source, revision, fetched };
  };
}
