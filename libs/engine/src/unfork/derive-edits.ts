import type { Warning } from '../model/outcomes';
import type { PackageFiles } from '../model/package-files';
import { Deriver, type Difference } from './deriver';
import type { EditGroup } from './edit-group';
import { CodeReader } from './package-code';
import { type DerivationRequest, wantedOf } from './wanted-files';

export interface Derivation {
  readonly groups: readonly EditGroup[];
  /** Unless this is empty, the edits do not make the fork. */
  readonly unexpressed: readonly Difference[];
  /** The files that differ, and were not to count. */
  readonly leftOut: readonly string[];
  readonly warnings: readonly Warning[];
  /** The fork as far as it counts, which the edits make. */
  readonly wanted: PackageFiles;
}

/** Each one makes coarser edits for what the last got wrong. A block has three ways to be written. */
const MAX_ROUNDS = 8;

/** Finds the edits, and proves them by applying them. Throws PackageError if the fork does not parse. */
export function deriveEdits(request: DerivationRequest): Derivation {
  const { upstream } = request;
  const reader = new CodeReader(request.schemas, request.parsed ?? new WeakMap());
  const { wanted, leftOut } = wantedOf(request, reader);
  const deriver = new Deriver(upstream, wanted, reader);
  for (let round = 1; ; round++) {
    const groups = deriver.groups();
    const { faults, warnings } = deriver.prove(groups);
    const canRetry = faults.map(({ coarsen }) => coarsen?.()).includes(true);
    if (!canRetry || round === MAX_ROUNDS) {
      const unexpressed = [
        ...new Map(faults.map(({ where, why }) => [where + why, { where, why }])).values(),
      ];
      return {
        groups: groups.map(({ title, edits }) => ({ title, edits })),
        unexpressed,
        leftOut,
        warnings,
        wanted,
      };
    }
  }
}
