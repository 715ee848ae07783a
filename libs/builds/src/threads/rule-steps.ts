import type { ImportedFork, ReleaseFitView } from '@forkless/contracts';
import type { PackageFiles, RuleUse } from '@forkless/engine';
import {
  baselineEntry,
  distanceFrom,
  fitOf,
  type Release,
  releaseName,
  sourceLine,
  unfork,
} from '@forkless/unfork';
import { codeProblems } from '../analyses/code-problems';

const CLASHES_KEPT = 50;

function fit({ rule, files }: { rule: RuleUse; files: PackageFiles }): ReleaseFitView {
  const { status, changes, satisfied, missed, clashes } = fitOf(rule, files);
  return {
    status,
    changes,
    satisfied: [...satisfied],
    missed: [...missed],
    clashes: clashes.slice(0, CLASHES_KEPT),
    clash_count: clashes.length,
  };
}

const distance = ({ fork, release }: Record<'fork' | 'release', PackageFiles>): number =>
  distanceFrom(fork)(release);

interface Comparison extends Omit<Parameters<typeof unfork>[0], 'id'> {
  readonly ruleId: string;
  readonly release: Release;
  readonly server: string;
}

function ruleFromFork({
  ruleId: id,
  server,
  ...request
}: Comparison): Omit<ImportedFork, 'commit' | 'found_by'> {
  const { release } = request;
  const { rule, groups, unexpressed, leftOut, builtIn, warnings } = unfork({ id, ...request });
  return {
    upstream: releaseName(release),
    rule: rule
      ? {
          id,
          yaml: rule.text,
          source: sourceLine(server, id, release),
          baseline_entry: baselineEntry(id, release),
        }
      : null,
    edits: groups.map(({ title, edits }) => ({ where: title, count: edits.length })),
    unexpressed: unexpressed.map(({ where, why }) => ({ where, why })),
    left_out: [...leftOut],
    built_in: builtIn.map((match) => ({ ...match, edits: [...match.edits] })),
    warnings: warnings.map(({ code, message }) => ({
      code,
      message: message.replace('Rule "fork"', 'The rule'),
    })),
  };
}

/** The parts of an analysis that compute. */
export const ruleSteps = { fit, distance, unfork: ruleFromFork, codeProblems };
