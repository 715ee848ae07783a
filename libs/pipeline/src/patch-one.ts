import { builtInControls, providerSchemas } from '@forkless/catalog';
import {
  asExemption,
  type ControlDefinition,
  type ControlSettings,
  type PackageCall,
  PackageError,
  type PackageFiles,
  type ParsedFiles,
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
  /** The slug of the organization whose own controls these are, or null for a local folder. */
  readonly organization: string | null;
  readonly calledDirs: readonly string[];
  readonly onlyCalled?: boolean;
  readonly mayHaveSurroundings?: boolean;
  readonly callers: readonly PackageCall[];
  readonly writtenElsewhere: number;
  readonly parsed?: ParsedFiles;
}

export type Patched = Omit<PatchResult, 'files'> & {
  readonly changed: PackageFiles;
  readonly removed: readonly string[];
};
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
export function patchOne(input: PatchInput): Patched {
  const patched = runEngine(input);
  // A module that was served before a control joined its framework is still served.
  const joined = new Set(input.controls.filter(({ warnedBy }) => warnedBy === 'joined').map(({ id }) => id));
  const failed = patched.controls.filter(
    ({ control, outcome }) => outcome === 'failed' && joined.has(control),
  );
  if (failed.length === 0) return patched;
  const controls = input.controls.filter(({ id }) => !failed.some(({ control }) => control === id));
  const rest = patchOne({ ...input, controls });
  const warnings = failed.map(({ control, message = '' }) => ({
    code: 'control_not_checked',
    message: `The control ${control}, which joined its framework lately, is left out here. ${message}`,
  }));
  return { ...rest, warnings: [...rest.warnings, ...warnings] };
}

function runEngine({ label, controls, organization, ...request }: PatchInput): Patched {
  const ownUrl =
    organization === null
      ? undefined
      : request.controlsUrl.replace(/controls$/, `orgs/${organization}/controls`);
  try {
    const { files, ...result } = patchPackage({
      ...request,
      controls: controls.map(definitionOf),
      controlSettings: new Map(controls.map(settingsOf)),
      otherUrls: new Map(controls.flatMap(({ id, definition }) => (definition ? [[id, ownUrl]] : []))),
      schemas: providerSchemas(),
    });
    return {
      ...result,
      changed: new Map([...files].filter(([path, file]) => file !== request.files.get(path))),
      removed: [...request.files.keys()].filter((path) => !files.has(path)),
    };
  } catch (error) {
    if (!(error instanceof PackageError)) throw error;
    throw new Refusal('invalid_hcl', `The HCL of ${label} does not parse. ${error.message}`, {
      cause: error,
    });
  }
}
