import { matchesGlob } from '@forkless/engine';
import { matchingVersions } from '@forkless/model';
import type { CallerRequest, FrozenBaseline } from './model';
import { PolicyRefusal } from './refusal';

const entriesFor = (baseline: FrozenBaseline | null, module: string) =>
  baseline?.config.allowed_modules?.filter((entry) => matchesGlob(entry.module, module));

/** Those of a module's versions that the Baseline lets anyone download. */
export function allowedVersions(
  baseline: FrozenBaseline | null,
  module: string,
  versions: readonly string[],
): readonly string[] {
  const entries = entriesFor(baseline, module);
  if (!entries || entries.some((entry) => !entry.versions)) return versions;
  return matchingVersions(
    versions,
    entries.flatMap((entry) => entry.versions ?? []),
  );
}

export function assertModuleAllowed(
  baseline: FrozenBaseline | null,
  { module, version }: CallerRequest,
): void {
  if (allowedVersions(baseline, module, [version]).length > 0) return;
  const ranges = entriesFor(baseline, module)?.map((entry) => `'${entry.versions}'`) ?? [];
  throw new PolicyRefusal(
    'not_allowed',
    ranges.length === 0
      ? `The Baseline does not allow the module ${module}. Ask an admin to add it to the allowed modules.`
      : `The Baseline does not allow version ${version} of ${module}. Use a version that fits ${ranges.join(' or ')}, or ask an admin to allow this one.`,
  );
}
