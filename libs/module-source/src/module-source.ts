import { type ModuleAddress, spelled } from './address';

const PUBLIC_REGISTRIES = ['registry.terraform.io', 'registry.opentofu.org'];

/** What the `source` of a module call names. */
export type ModuleSource = LocalSource | RegistrySource | RemoteSource;

interface Written {
  /** The source as it was written. It can hold a secret, so show it with `printSource`. */
  readonly text: string;
}

/** A folder of the caller's own package. */
export interface LocalSource extends Written {
  readonly kind: 'local';
  /** From the caller's folder, with forward slashes. */
  readonly path: string;
}

/** `[host/]namespace/name/provider[//subdir]` */
export interface RegistrySource extends Written {
  readonly kind: 'registry';
  /** Lower-cased and without port 443, as the clients compare hosts; null where the source names none. */
  readonly host: string | null;
  readonly address: ModuleAddress;
  /** What follows `//` without empty or `.` steps, or `.`. */
  readonly subdir: string;
}

/** `[getter::]location[//subdir][?query]`: a git repository, an archive, or any other text. */
export interface RemoteSource extends Written {
  readonly kind: 'remote';
  /** The way of fetching that the source forces, such as `git` or `s3`. */
  readonly getter: string | null;
  /** A URL, or a short form such as `github.com/acme/net` or `git@example.com:net.git`. */
  readonly location: string;
  /** What follows `//` as it was written, or `.`. */
  readonly subdir: string;
  /** What follows `?` as it was written, since it may be signed. */
  readonly query: string;
}

/** The source that names a module by its address alone. */
export const sourceOfAddress = (address: ModuleAddress): RegistrySource => ({
  kind: 'registry',
  text: spelled(address),
  host: null,
  address,
  subdir: '.',
});

export const isPublicRegistry = (host: string | null): boolean =>
  host === null || PUBLIC_REGISTRIES.includes(host);
