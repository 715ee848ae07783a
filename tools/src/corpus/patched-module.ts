import type { PackageFiles } from '@forkless/engine';
import type { Manifest, ModuleAddress } from '@forkless/model';

export type Subjects = readonly (readonly [name: string, version: string])[];

/** A module's files before and after a patch, with what the patch says that it did. */
export interface PatchedModule {
  /** As in `terraform-aws-modules/eks/aws 21.19.0`. */
  readonly title: string;
  /** The upstream's files, and those of each vendored package at the path where it was put. */
  readonly before: PackageFiles;
  readonly after: PackageFiles;
  /** The files in which a rule or a control reports a change. */
  readonly namedFiles: ReadonlySet<string>;
}

export interface BuiltSubject extends PatchedModule {
  readonly address: ModuleAddress;
  /** The upstream's own files. */
  readonly source: PackageFiles;
  readonly manifest: Manifest;
  /** Tells it from other builds of the same subject. */
  readonly label?: string;
  /** The root and the submodules, without those of vendored packages. */
  readonly dirs: readonly string[];
}
