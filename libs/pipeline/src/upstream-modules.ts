import {
  type ModuleAddress,
  moduleId,
  newestAllowed,
  newestMatching,
  Refusal,
  unknownVersion,
} from '@forkless/model';
import { locateSource } from '@forkless/module-source';
import type { Upstream } from '@forkless/upstream';
import type { NestedModules, RemoteSources } from './build-request';

interface Options {
  /** The upstream's, whose git template may cover a source. */
  readonly url?: string;
  readonly fetchHosted?: RemoteSources['fetch'];
  /** A git call is then left alone while the upstream is down, so a folder with no other calls needs no network. */
  readonly mayBeOffline?: boolean;
}

/** Nested modules straight from an upstream, with nothing pinned beyond this object's life. */
export function upstreamModules(
  upstream: Upstream,
  { url = '', fetchHosted, mayBeOffline }: Options = {},
): NestedModules {
  const listed = new Map<string, ReturnType<Upstream['listVersions']>>();
  const releasesOf = (address: ModuleAddress) => {
    const releases = listed.get(moduleId(address)) ?? upstream.listVersions(address);
    listed.set(moduleId(address), releases);
    return releases;
  };
  return {
    async resolve({ address }, constraint, allowed) {
      const { versions } = await releasesOf(address);
      const version = newestAllowed(versions, constraint, allowed) ?? newestMatching(versions, constraint);
      if (!version) throw unknownVersion(moduleId(address), constraint, versions);
      return version;
    },
    fetch: async ({ address }, version) =>
      upstream.fetchPackage((await releasesOf(address)).address, version),
    remote: {
      async locate(source, provider) {
        const found = locateSource(source, provider, { own: new Map(), shared: url });
        if (!found?.release || !mayBeOffline) return found;
        const fault = await releasesOf(found.address).catch((error: unknown) => error);
        return fault instanceof Refusal && fault.passing ? { ...found, unreachable: fault.message } : found;
      },
      versions: async (address) => (await releasesOf(address)).versions,
      fetch: async (remote) => fetchHosted?.(remote),
    },
  };
}
