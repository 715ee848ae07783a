import type { PackageFile } from '@forkless/engine';
import type { Manifest } from '@forkless/model';
import type { LeftSource } from '../sources/source-files';
import type { InstalledCall } from '../verify/installed-calls';

/** A call whose installed package is what Forkless served to it. */
export interface ServedCall {
  /** As in `module.eks`, or Terragrunt's file. */
  readonly address: string;
  readonly installed: InstalledCall;
  readonly manifest: Manifest;
  /** Of the manifest, so equal for two calls of one build. */
  readonly digest: string;
  readonly name: string;
  /** The directory that holds its block: your own, or else one in the package `within`, from that package's root. */
  readonly dir: string;
  readonly within?: ServedCall;
}

/** One build, as it will lie in the repository. */
export interface Copy {
  readonly folder: string;
  readonly calls: readonly [ServedCall, ...ServedCall[]];
  readonly files: Map<string, PackageFile>;
  /** The folder holds this very build already. */
  readonly reused: boolean;
}

/** What is found on the way. One problem stops everything. */
export interface Remarks {
  readonly problems: { call: string; code: string; message: string }[];
  readonly warnings: { code: string; message: string }[];
  readonly left: LeftSource[];
}
