import { providerSchemas } from '@forkless/catalog';
import { PackageError, type PackageFiles, patchPackage, type Problem, type RuleUse } from '@forkless/engine';
import { sortVersions } from '@forkless/model';
import type { Upstream } from '@forkless/upstream';
import type { Release } from './release';

/** How a rule fares on one release of a module. */
export interface ReleaseFit {
  /** `applies_in_part`: it changes something, but an edit that should have matched does not. */
  readonly status: 'applies' | 'applies_in_part' | 'no_longer_needed' | 'not_applicable' | 'clashes';
  readonly changes: number;
  /** The numbers of the edits that the release has made itself. */
  readonly satisfied: readonly number[];
  /** The numbers of the edits that match nothing. */
  readonly missed: readonly number[];
  readonly clashes: readonly Problem[];
}

/** It looks at the module's own files, not at the registry modules that it calls. */
export function fitOf(rule: RuleUse, files: PackageFiles): ReleaseFit {
  const nothing = { changes: 0, satisfied: [], missed: [] };
  try {
    const [result] = patchPackage({ files, rules: [rule], schemas: providerSchemas() }).rules;
    if (!result || result.outcome === 'not_applicable')
      return { status: 'not_applicable', ...nothing, clashes: [] };
    const { edits, problems, message, changes } = result;
    const idle = edits.filter((edit) => edit.changes === 0 && !edit.failed);
    const satisfied = idle.filter(({ matches }) => matches > 0).map(({ edit }) => edit);
    const missed = idle.filter(({ matches, mayMiss }) => matches === 0 && !mayMiss).map(({ edit }) => edit);
    const clashes =
      problems.length > 0 || !message ? problems : [{ where: 'the rule', why: message.replace(/\.$/, '') }];
    const applies = missed.length > 0 ? 'applies_in_part' : 'applies';
    const status = message ? 'clashes' : changes.length > 0 ? applies : 'no_longer_needed';
    return { status, changes: changes.length, satisfied, missed, clashes };
  } catch (error) {
    if (!(error instanceof PackageError)) throw error;
    return {
      status: 'clashes',
      ...nothing,
      clashes: [{ where: error.file, why: `it does not parse: ${error.fault.reason}` }],
    };
  }
}

/** The releases after one, oldest first and without pre-releases. */
export async function laterReleases(upstream: Upstream, { module, version }: Release): Promise<Release[]> {
  const { address, versions } = await upstream.listVersions(module);
  const sorted = sortVersions([...versions, version]);
  const later = sorted.slice(0, sorted.indexOf(version)).filter((each) => !/^[\d.]+-/.test(each));
  return later.reverse().map((each) => ({ module: address, version: each }));
}
