import type { HclFile } from '@forkless/hcl';

export interface PackageFile {
  readonly content: Uint8Array;
  readonly executable: boolean;
}

/** A module package: regular files by their POSIX path from the package root. */
export type PackageFiles = ReadonlyMap<string, PackageFile>;

/** By their content, for a caller that reads or patches the same files several times. */
export interface ParsedFiles {
  get(content: Uint8Array): HclFile | undefined;
  set(content: Uint8Array, file: HclFile): unknown;
}
