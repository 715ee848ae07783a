import type { PackageFiles } from '../model/package-files';
import type { ProviderSchemas } from '../model/provider-schemas';

/** The input is not what `show -json` writes. The message names the cause and the cure, and quotes no value. */
export class PlanError extends Error {
  override readonly name = 'PlanError';
}

/** Why a plan may lack resources. */
export type Incompleteness = 'errored' | 'targeted' | 'deferred';

/** A managed resource's instance that will exist after the apply. */
export interface PlannedResource {
  readonly address: string;
  readonly type: string;
  readonly name: string;
  /** The names of the calls that lead to its module, as in modules.json: '' or 'a.b'. */
  readonly moduleKey: string;
  /** It is to be created, or replaced anyway. */
  readonly isNew: boolean;
}

export interface ModuleCall {
  readonly source: string;
  readonly version?: string;
}

export interface Plan {
  readonly kind: 'plan' | 'state';
  readonly timestamp: string | undefined;
  /** Empty where the plan is whole. */
  readonly incomplete: readonly Incompleteness[];
  readonly resources: readonly PlannedResource[];
  /** By module key. A state has none. */
  readonly calls: ReadonlyMap<string, ModuleCall>;
}

export interface ModuleSource {
  /** Relative to the configuration's folder. */
  readonly dir: string;
  /** That folder's code files. Only the last part of each path counts. */
  readonly files: PackageFiles;
}

/** The source of one module, by its key. Undefined where it is not installed. */
export type ModuleReader = (moduleKey: string) => ModuleSource | undefined;

export interface JudgeOptions {
  readonly schemas: ProviderSchemas;
  /** Asked once for a module at most, and only where the plan alone does not decide. */
  readonly readModule: ModuleReader;
  /** The text of a file that `templatefile` or `file` names, by its path from the configuration's folder. */
  readonly readFile?: (path: string) => string | undefined;
}

export interface Judgement {
  readonly status: 'pass' | 'fail' | 'unknown';
  /** Why it is unknown: fixed text and names, never a value. */
  readonly reason?: string;
}
