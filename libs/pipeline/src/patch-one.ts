import { builtInControls, providerSchemas } from '@forkless/catalog';
import {
  asExemption,
  type ControlDefinition,
  type ControlSettings,
  type PackageCall,
  PackageError,
  type PackageFiles,
  patchPackage,
  type PatchResult,
  type RuleUse,
} from '@forkless/engine';
import { type PolicyControl, Refusal, shown } from '@forkless/model';

export interface PatchInput {
  /** What messages call the package. */
  readonly label: string;
  readonly files: PackageFiles;
  readonly rules: readonly RuleUse[];
  /** With the settings of this package. */
  readonly controls: readonly PolicyControl[];
  readonly controlsUrl: string;
  readonly calledDirs: readonly string[];
  readonly callers: readonly PackageCall[];
  readonly writtenElsewhere: number;
}

export type Patched = Omit<PatchResult, 'files'> & { readonly changed: PackageFiles };
export type Patch = (input: PatchInput) => Patched | Promise<Patched>;

export function definitionOf({ id, definition, remedy }: PolicyControl): ControlDefinition {
  const control = definition ?? builtInControls().get(id);
  if (control) return remedy ? { ...control, remedy } : control;
  throw new Refusal('rule_failed', `This Forkless has no control ${shown(id)}. Take it out of the policy.`);
}

const settingsOf = ({ id, mode, fix, params, exemptions }: PolicyControl): [string, ControlSettings] => [
  id,
  { mode, fix, params, exemptions: exemptions?.map(({ where }) => asExemption(where)) },
];

/** Runs the engine on one package, and gives back only the files that changed. */
export function patchOne({ label, controls, ...request }: PatchInput): Patched {
  try {
    const { files, ...result } = patchPackage({
      ...request,
      controls: controls.map(definitionOf),
      controlSettings: new Map(controls.map(settingsOf)),
      schemas: providerSchemas(),
    });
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
