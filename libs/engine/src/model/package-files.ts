export interface PackageFile {
  readonly content: Uint8Array;
  readonly executable: boolean;
}

/** A module package: regular files by their POSIX path from the package root. */
export type PackageFiles = ReadonlyMap<string, PackageFile>;
