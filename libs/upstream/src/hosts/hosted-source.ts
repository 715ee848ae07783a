import { fileURLToPath } from 'node:url';
import {
  type ArchivePackage,
  type GitPackage,
  parseRemoteSource,
  printSource,
} from '@forkless/module-source';
import { checkLocalPath } from '../net/guard';

/** A git or archive source, as Forkless fetches it. */
export interface HostedSource {
  readonly kind: 'git' | 'archive';
  /** The allowed host that it is on. Null for a repository on the server's disk. */
  readonly host: string | null;
  /** Without user and password. An archive's query can still hold a secret. */
  readonly url: string;
  /** For manifests and records: without ref, folder or secret, and the same whichever protocol the call names. */
  readonly name: string;
  readonly ref: string | null;
  readonly checksum: string | null;
  readonly subdir: string;
}

const isHttp = ({ protocol }: URL): boolean => /^https?:$/.test(protocol);

/** The host that an admin allows for a source. It is empty for a repository on disk. */
export function hostOf(remote: GitPackage | ArchivePackage): string {
  if (remote.kind === 'git' && remote.repository.host === 'github.com') return 'github.com';
  const url = new URL(remote.url);
  // A server's ssh port says nothing of its https port.
  return (isHttp(url) ? url.host : url.hostname).toLowerCase();
}

function isOnDisk(url: URL, localDirs: readonly string[]): boolean {
  try {
    checkLocalPath(fileURLToPath(url), localDirs);
    return true;
  } catch {
    return false;
  }
}

/** Undefined unless the source is on one of `hosts`, or in one of `localDirs`. */
export function hostedSource(
  remote: GitPackage | ArchivePackage,
  hosts: readonly string[],
  localDirs: readonly string[],
): HostedSource | undefined {
  const written = new URL(remote.url);
  const wanted = hostOf(remote);
  const withPort = isHttp(written) ? [] : hosts.filter((host) => host.startsWith(`${wanted}:`));
  const [host] = hosts.includes(wanted) ? [wanted] : withPort.length === 1 ? withPort : [];
  const isLocal = written.protocol === 'file:';
  if (isLocal ? !isOnDisk(written, localDirs) : !host) return undefined;

  const isPlain = written.protocol === 'http:' && wanted !== 'github.com';
  const origin = isLocal ? 'file://' : `${isPlain ? 'http' : 'https'}://${host}`;
  const url = origin + written.pathname + written.search;
  const common = { host: isLocal ? null : (host ?? null), url, subdir: remote.subdir };
  return remote.kind === 'git'
    ? {
        ...common,
        kind: 'git',
        name: `git::${origin}/${remote.repository.path}`,
        ref: remote.ref,
        checksum: null,
      }
    : {
        ...common,
        kind: 'archive',
        name: printSource(parseRemoteSource(url)),
        ref: null,
        checksum: remote.checksum,
      };
}
