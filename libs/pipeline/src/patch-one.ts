import { builtInControls, providerSchemas } from '@forkless/catalog';
import {
  type ControlDefinition,
  type PackageCall,
  PackageError,
  type PackageFiles,
  patchPackage,
  type PatchResult,
  type RuleUse,
} from '@forkless/engine';
import { Refusal, shown } from '@forkless/model';

export interface PatchInput {
  /** What messages call the package. */
  readonly label: string;
  readonly files: PackageFiles;
  readonly rules: readonly RuleUse[];
  readonly controlIds: readonly string[];
  readonly controlsUrl: string;
  readonly calledDirs: readonly string[];
  readonly callers: readonly PackageCall[];
  readonly writtenElsewhere: number;
}

export type Patched = Omit<PatchResult, 'files'> & { readonly changed: PackageFiles };
export type Patch = (input: PatchInput) => Patched | Promise<Patched>;

export function controlById(id: string): ControlDefinition {
  const control = builtInControls().get(id);
  if (control) return control;
  throw new Refusal('rule_failed', `This Forkless has no control ${shown(id)}. Take it out of the policy.`);
}

/** Runs the engine on one package, and gives back only the files that changed. */
export function patchOne({ label, controlIds, ...request }: PatchInput): Patched {
  try {
    const controls = controlIds.map(controlById);
    const { files, ...result } = patchPackage({ ...request, controls, schemas: providerSchemas() });
    return {
      ...result,
      changed: new Map([...files].filter(([path, file]) => file !== request.files.get(path))),
    };
  } catch (error) {
    if (!(error instanceof PackageError)) throw error;
    throw new Refusal('invalid_hcl', `The HCL of ${label} does not parse. ${error.message}`, {
      cause: error,
    });
  }
}
