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

export function assertModuleAllowed(
  baseline: FrozenBaseline | null,
  { module, version }: CallerRequest,
): void {
  if (allowedVersions(baseline, module, [version]).length > 0) return;
  const ranges = allowedRanges(baseline?.config.allowed_modules, module)?.map((range) => `'${range}'`) ?? [];
  throw new PolicyRefusal(
    'not_allowed',
    ranges.length === 0
      ? `The Baseline does not allow the module ${module}. Ask an admin to add it to the allowed modules.`
      : `The Baseline does not allow version ${version} of ${module}. Use a version that fits ${ranges.join(' or ')}, or ask an admin to allow this one.`,
  );
}
