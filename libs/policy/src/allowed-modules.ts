import { matchesGlob } from '@forkless/engine';
import { type AllowedRanges, onlyAllowed, type ResolvedPolicy } from '@forkless/model';
import type { CallerRequest, FrozenBaseline } from './model';
import { PolicyRefusal } from './refusal';

/** The ranges in which a Baseline's `allowed_modules` allow one module. */
export function allowedRanges(
  entries: ResolvedPolicy['allowedModules'] | undefined,
  module: string,
): AllowedRanges {
  const ranges = entries
    ?.filter((entry) => matchesGlob(entry.module.toLowerCase(), module))
    .map(({ versions }) => versions ?? '');
  return ranges?.includes('') ? undefined : ranges;
}

/** Those of a module's versions that the Baseline lets anyone download. */
export function allowedVersions(
  baseline: FrozenBaseline | null,
  module: string,
  versions: readonly string[],
): readonly string[] {
  return onlyAllowed(versions, allowedRanges(baseline?.config.allowed_modules, module));
}

/** Why the Baseline hides those of a module's versions that it does. */
export function whyHidden(baseline: FrozenBaseline | null, module: string): string {
  const ranges = quotedRanges(baseline, module);
  return ranges
    ? `The Baseline allows only versions that fit ${ranges}.`
    : 'The module is not among those that the Baseline allows.';
}

const quotedRanges = (baseline: FrozenBaseline | null, module: string): string | undefined =>
  allowedRanges(baseline?.config.allowed_modules, module)
    ?.map((range) => `'${range}'`)
    .join(' or ');

export function assertModuleAllowed(
  baseline: FrozenBaseline | null,
  { module, version }: CallerRequest,
): void {
  if (allowedVersions(baseline, module, [version]).length > 0) return;
  const ranges = quotedRanges(baseline, module);
  throw new PolicyRefusal(
    'not_allowed',
    !ranges
      ? `The Baseline does not allow the module ${module}. Ask an admin to add it to the allowed modules.`
      : `The Baseline does not allow version ${version} of ${module}. Use a version that fits ${ranges}, or ask an admin to allow this one.`,
  );
}
